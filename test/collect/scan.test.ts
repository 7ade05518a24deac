import { expect, it, vi } from "vitest";
import { buildCatalogue } from "../../src/catalogue/catalogue.ts";
import { planFor } from "../../src/catalogue/plan.ts";
import { realNetwork } from "../../src/collect/egress/network.ts";
import { scan } from "../../src/collect/scan.ts";
import { tree } from "../support/cli.ts";
import { HOST } from "../support/egress.ts";
import { CATALOGUE } from "../support/fixtures.ts";

it("tells a user of another system what works there", async () => {
  const host = { platform: "darwin", helper: () => undefined, announce() {} };
  const plan = planFor(buildCatalogue());
  await expect(scan({}, plan, host)).rejects.toThrow(/this is darwin. Here you can use --via, --inventory/);
  expect(Object.keys((await scan({ inventory: true }, plan, host)).sources)).toEqual(["inventory"]);
});

it.each([
  [undefined, 4000],
  [60, 60_000],
])("with a --timeout of %s, a step has %i ms", async (timeout, deadlineMs) => {
  const resolve = vi.spyOn(realNetwork, "resolve").mockResolvedValue([]);
  await scan({ root: tree(), tls: [HOST], timeout }, planFor(CATALOGUE), {
    platform: "linux",
    helper() {},
    announce() {},
  });
  expect(resolve.mock.calls).toEqual([[HOST, deadlineMs]]);
  resolve.mockRestore();
});
