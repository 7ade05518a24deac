import type { Source } from "../model/capture.ts";
import { runProgram } from "./run-program.ts";

const DEADLINE_MS = 15_000;

/** systeminformation blocks on shell commands that have no timeout, so it runs in a helper that can be ended. */
export async function collectInventory(helper: readonly string[] | undefined): Promise<Source> {
  if (!helper)
    return { status: "skipped", note: "it needs a helper process, and guestscope is not running from a file" };
  const argv = [process.execPath, ...helper];
  const { ending, stdout, exitCode } = await runProgram(argv, { deadlineMs: DEADLINE_MS, maxBytes: 64 * 1024 });
  if (ending === "timeout") return { status: "timeout", note: `no answer in ${DEADLINE_MS / 1000} s` };
  if (exitCode !== 0) return { status: "denied", note: "the helper process failed" };
  return { status: "ok", lines: stdout.split("\n").filter((line) => line.startsWith("name=")) };
}
