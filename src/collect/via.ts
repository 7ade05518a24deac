import type { Result } from "execa";
import { split } from "shlex";
import type { Plan } from "../catalogue/plan.ts";
import { collectorScript } from "../collector/script.ts";
import { END_OF_RUN, isCollectorOutput, readCollectorOutput } from "../input/collector-output.ts";
import { terminalLines } from "../input/terminal.ts";
import type { Capture } from "../model/types.ts";
import { InputError } from "../util/errors.ts";
import { baseName } from "../util/text.ts";
import { killGroup, onInterrupt } from "./interrupt.ts";

const MAX_BYTES = 8 * 1024 * 1024;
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

function fail(message: string): never {
  throw new InputError(`--via: ${message}`);
}

/** execa fails to load on older releases, with a message that does not say why. */
function checkNodeVersion(): void {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  const isTooOld = major === 18 ? minor < 19 : major < 20 || (major === 20 && minor < 5);
  if (isTooOld) fail(`it needs Node 18.19, or 20.5 or later, and this is ${process.versions.node}`);
}

export interface ViaOptions {
  seconds: number;
  /** Leaves the channel on our terminal, where it can ask for a password. */
  isInteractive: boolean;
}

/** execa finds the command on every system, as a shell would: on Windows it may be a .cmd file. */
async function runChannel(
  [program = "", ...args]: readonly string[],
  input: string,
  { seconds, isInteractive }: ViaOptions,
): Promise<Result<{ reject: false }>> {
  const { execa } = await import("execa");
  const channel = execa(program, args, {
    input,
    timeout: Math.ceil(seconds * 1000),
    maxBuffer: MAX_BYTES,
    detached: !isInteractive,
    reject: false,
  });
  if (channel.pid === undefined) return channel;
  // execa ends only the channel itself, and then waits for any child of it that still holds the output open.
  const close = (): void => killGroup(channel);
  const timers = [setTimeout(close, seconds * 1000 + CLOSING_MS)];
  const withdraw = onInterrupt(close);
  // It also stops reading at the limit, which the channel may not notice.
  channel.stdout.once("close", () => channel.stdout.readableEnded || close());
  try {
    for await (const line of channel) if (END_OF_RUN.test(line)) timers.push(setTimeout(close, CLOSING_MS));
    return await channel;
  } finally {
    timers.forEach(clearTimeout);
    withdraw();
  }
}

/** Feeds the collector to `sh` on the far side of a command such as `ssh box`. */
export async function collectVia(command: string, plan: Plan, options: ViaOptions): Promise<Capture> {
  const argv = channelArgv(command);
  const name = baseName(argv[0] ?? "");
  checkNodeVersion();
  const {
    stdout = "",
    stderr = "",
    exitCode,
    code,
    timedOut,
    isMaxBuffer,
  } = await runChannel(argv, collectorScript(plan, false), options);
  if (isMaxBuffer)
    fail(`${name} printed more than ${MAX_BYTES / 1024 ** 2} MiB, which cannot be the collector's output`);
  if (timedOut && !END_OF_RUN.test(stdout))
    fail(`${name} did not finish in ${options.seconds} s (--timeout sets this)${lastErrorLine(stderr)}`);
  const lines = terminalLines(stdout);
  if (isCollectorOutput(lines)) return readCollectorOutput(lines);
  // A system error such as ENOENT.
  if (code && exitCode === undefined)
    fail(`could not start ${/^[\w.-]+$/.test(name) ? name : "the command"}; is it installed?`);
  if (exitCode !== 0) fail(`${name} failed with exit code ${exitCode ?? "unknown"}${lastErrorLine(stderr)}`);
  return fail(
    `${name} ended without the collector's output${lastErrorLine(stderr) || ". Does it pass standard input on? docker, podman and kubectl need -i"}`,
  );
}
