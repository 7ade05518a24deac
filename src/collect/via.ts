import { split } from "shlex";
import type { Plan } from "../catalogue/plan.ts";
import { collectorScript } from "../collector/script.ts";
import { END_OF_RUN, isCollectorOutput, readCollectorOutput } from "../input/collector-output.ts";
import { terminalLines } from "../input/terminal.ts";
import type { Capture } from "../model/types.ts";
import { InputError } from "../util/errors.ts";
import { baseName } from "../util/text.ts";
import { NODE_NEEDED, runProgram } from "./run-program.ts";

const MOST_BYTES = 8 * 1024 * 1024;
/** A moment for the channel to close by itself and tidy up. */
const CLOSING_MS = 1000;

function channelArgv(command: string): string[] {
  let argv: string[];
  try {
    argv = split(command);
  } catch {
    throw new InputError("--via has an unmatched quote");
  }
  if (!argv.length) throw new InputError("--via needs a command, such as 'ssh box'");
  return /^(?:ba|da|a)?sh$/.test(baseName(argv.at(-1) ?? "")) ? argv : [...argv, "sh"];
}

/** A channel may repeat its own arguments, or print anything at all, so only these of its words are passed on. */
const KNOWN_COMPLAINTS =
  /Connection (?:refused|reset|closed|timed out)|Permission denied|Could not resolve hostname|Host key verification failed|No route to host|network is unreachable|No such (?:container|file or directory)|is not running|Cannot connect to the Docker daemon|not a TTY|Unauthorized|Forbidden|not found/i;

function lastErrorLine(stderr: string): string {
  const complaint = KNOWN_COMPLAINTS.exec(stderr.slice(-4096))?.[0];
  if (complaint) return `: ${complaint}`;
  return stderr.trim() ? ". Its error output could hold a secret, so run it by itself to see that" : "";
}

/** Feeds the collector to `sh` on the far side of a command such as `ssh box`. */
export async function collectVia(
  command: string,
  plan: Plan,
  seconds: number,
  isInteractive: boolean,
): Promise<Capture> {
  const argv = channelArgv(command);
  const name = baseName(argv[0] ?? "");
  const { ending, stdout, stderr, exitCode } = await runProgram(argv, {
    input: collectorScript(plan, false),
    deadlineMs: seconds * 1000,
    mostBytes: MOST_BYTES,
    onLine: (line) => (END_OF_RUN.test(line) ? CLOSING_MS : undefined),
    isInteractive,
  });
  const fail = (message: string): never => {
    throw new InputError(`--via: ${message}`);
  };
  if (ending === "old-node") fail(`it needs ${NODE_NEEDED}, and this is ${process.versions.node}`);
  if (ending === "not-started")
    fail(`could not start ${/^[\w.-]+$/.test(name) ? name : "the command"}; is it installed?`);
  if (ending === "flooded")
    fail(`${name} printed more than ${MOST_BYTES / 1024 ** 2} MiB, which cannot be the collector's output`);
  const lines = terminalLines(stdout);
  if (ending === "timeout" && !END_OF_RUN.test(stdout))
    fail(`${name} did not finish in ${seconds} s (--timeout sets this)${lastErrorLine(stderr)}`);
  if (isCollectorOutput(lines)) return readCollectorOutput(lines);
  if (exitCode !== 0) fail(`${name} failed with exit code ${exitCode ?? "unknown"}${lastErrorLine(stderr)}`);
  return fail(
    `${name} ended without the collector's output${lastErrorLine(stderr) || ". Does it pass standard input on? docker, podman and kubectl need -i"}`,
  );
}
