import type { Result } from "execa";
import { split } from "shlex";
import type { Plan } from "../catalogue/plan.ts";
import { collectorScript } from "../collector/script.ts";
import { END_OF_RUN, isCollectorOutput, readCollectorOutput } from "../input/collector-output.ts";
import { terminalLines } from "../input/terminal.ts";
import type { Capture } from "../model/capture.ts";
import { InputError, unlessItThrows } from "../util/errors.ts";
import { baseName } from "../util/text.ts";
import { killGroup, onInterrupt } from "./interrupt.ts";

const MAX_BYTES = 8 * 1024 * 1024;
/** How long the channel, which is the --via command, gets to exit by itself before it is killed. */
const CLOSING_MS = 1000;
const SHELL_NAME = /^(?:ba|da|a)?sh$/;
/** The channel's error output may repeat its arguments or hold a secret, so only these phrases of it are shown. */
const KNOWN_ERRORS =
  /Connection (?:refused|reset|closed|timed out)|Permission denied|Could not resolve hostname|Host key verification failed|No route to host|network is unreachable|No such (?:container|file or directory)|is not running|Cannot connect to the Docker daemon|not a TTY|Unauthorized|Forbidden|not found/i;

interface ViaOptions {
  seconds: number;
  /** Leaves the channel on our terminal, where it can ask for a password. */
  isInteractive: boolean;
}

function channelArgv(command: string): string[] {
  const argv = unlessItThrows(() => split(command));
  if (!argv) throw new InputError("--via has an unmatched quote");
  if (!argv.length) throw new InputError("--via needs a command, such as 'ssh box'");
  return SHELL_NAME.test(baseName(argv.at(-1) ?? "")) ? argv : [...argv, "sh"];
}

function errorHint(stderr: string): string {
  const known = KNOWN_ERRORS.exec(stderr.slice(-4096))?.[0];
  if (known) return `: ${known}`;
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
  const removeCleanup = onInterrupt(close);
  // execa also stops reading at `maxBuffer`, which the channel may not notice.
  channel.stdout.once("close", () => {
    if (!channel.stdout.readableEnded) close();
  });
  try {
    for await (const line of channel) if (END_OF_RUN.test(line)) timers.push(setTimeout(close, CLOSING_MS));
    return await channel;
  } finally {
    timers.forEach(clearTimeout);
    removeCleanup();
  }
}

/** Feeds the collector to `sh` on the far side of a command such as `ssh box`. */
export async function collectVia(command: string, plan: Plan, options: ViaOptions): Promise<Capture> {
  const argv = channelArgv(command);
  const name = baseName(argv[0] ?? "");
  checkNodeVersion();
  const result = await runChannel(argv, collectorScript(plan, false), options);
  const { stdout = "", stderr = "", exitCode, code, timedOut, isMaxBuffer } = result;
  if (isMaxBuffer)
    fail(`${name} printed more than ${MAX_BYTES / 1024 ** 2} MiB, which cannot be the collector's output`);
  if (timedOut && !END_OF_RUN.test(stdout))
    fail(`${name} did not finish in ${options.seconds} s (--timeout sets this)${errorHint(stderr)}`);
  const lines = terminalLines(stdout);
  if (isCollectorOutput(lines)) return readCollectorOutput(lines);
  // A system error such as ENOENT.
  if (code && exitCode === undefined)
    fail(`could not start ${/^[\w.-]+$/.test(name) ? name : "the command"}; is it installed?`);
  if (exitCode !== 0) fail(`${name} failed with exit code ${exitCode ?? "unknown"}${errorHint(stderr)}`);
  const hint = errorHint(stderr) || ". Does it pass standard input on? docker, podman and kubectl need -i";
  return fail(`${name} ended without the collector's output${hint}`);
}
