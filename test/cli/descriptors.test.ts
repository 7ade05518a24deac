import { spawnSync } from "node:child_process";
import { expect, it } from "vitest";
import { BUNDLE } from "../support/cli.ts";
import { CAPTURE_PATH } from "../support/samples.ts";

it("keeps its exit code, and its silence, when the reader closes the pipe", () => {
  const script = '{ "$0" "$1" diff "$2" fixtures/captured/muse.json --format json; echo $? >&2; } | true';
  expect(spawnSync("sh", ["-c", script, process.execPath, BUNDLE, CAPTURE_PATH], { encoding: "utf8" }).stderr).toBe(
    "1\n",
  );
});
