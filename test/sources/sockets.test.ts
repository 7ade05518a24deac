import { expect, it } from "vitest";
import { reportOn } from "../support/fixtures.ts";

it("takes no vsock list for an empty one", () => {
  const { facts, sources } = reportOn("sealed", { vsock: { status: "skipped" } });
  expect(sources.vsock.status).toBe("skipped");
  expect(facts.sockets).toMatchObject([{ protocol: "vsock", port: 2024, isHint: true }]);
});
