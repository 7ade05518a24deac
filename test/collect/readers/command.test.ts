import { expect, it } from "vitest";
import { fullBox, readLive } from "../../support/live-reads.ts";

it.each([
  ["prints its line", { status: "ok", value: { lines: ["Startup finished in 1s"], exitCode: 0 } }, "ok"],
  ["fails", { status: "ok", value: { lines: ["Access denied"], exitCode: 1 } }, "denied"],
  ["prints too much", { status: "truncated", value: { lines: ["Startup finished in 1s"] } }, "truncated"],
  ["hangs", { status: "timeout" }, "timeout"],
  ["is not installed", { status: "skipped" }, "skipped"],
])("a command that %s gives its source that status", async (_name, outcome, status) => {
  expect((await readLive("systemd-analyze", fullBox(), async () => outcome)).status).toBe(status);
});
