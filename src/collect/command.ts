import { probes } from "../catalogue/probes.ts";
import type { Outcome } from "../model/outcome.ts";
import type { Files } from "./files.ts";
import { runProgram } from "./run-program.ts";

export interface CommandOutput {
  /** Standard output, then standard error. */
  lines: string[];
  exitCode: number | undefined;
}

const { commandSeconds } = probes.collection.limits;
export const COMMAND_DEADLINE_MS = commandSeconds * 1000;
const MAX_OUTPUT_BYTES = 4 * 1024 * 1024;
const STANDARD_PATH = "/usr/bin:/bin:/usr/sbin:/sbin";

function findProgram(name: string, files: Files): string | undefined {
  return `${process.env.PATH ?? ""}:${STANDARD_PATH}`
    .split(":")
    .filter((directory) => directory.startsWith("/"))
    .map((directory) => `${directory}/${name}`)
    .find((path) => files.stat(path).value?.isFile());
}

/** Runs a tool that is installed in the box. It inherits none of our environment variables. */
export async function runCommand(argv: readonly string[], files: Files): Promise<Outcome<CommandOutput>> {
  const [name = "", ...args] = argv;
  const program = findProgram(name, files);
  if (!program) return { status: "skipped", note: `${name} is not installed` };
  const { ending, stdout, stderr, exitCode } = await runProgram([program, ...args], {
    deadlineMs: COMMAND_DEADLINE_MS,
    maxBytes: MAX_OUTPUT_BYTES,
    environment: { LC_ALL: "C", PATH: STANDARD_PATH },
  });
  if (ending === "timeout") return { status: "timeout", note: `${name} gave no answer in ${commandSeconds} s` };
  if (ending === "not-started") return { status: "denied", note: `could not run ${name}` };
  const lines = [stdout, stderr].flatMap((text) => text.split("\n"));
  return { status: ending === "output-limit" ? "truncated" : "ok", value: { lines, exitCode } };
}
