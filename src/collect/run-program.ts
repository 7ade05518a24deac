import { createInterface } from "node:readline";
import type { Options } from "execa";
import { killGroup, onInterrupt } from "./interrupt.ts";

export interface RunOptions {
  deadlineMs: number;
  mostBytes: number;
  input?: string;
  /** In place of our own. */
  environment?: Record<string, string>;
  /** Given each line of standard output as it comes. It may return a new deadline, counted from now. */
  onLine?: (line: string) => number | undefined;
  /** Leaves the child on our terminal, where it can ask for a password. Its own children are then out of reach. */
  isInteractive?: boolean;
}

export interface RunResult {
  ending: "exited" | "timeout" | "flooded" | "not-started" | "old-node";
  stdout: string;
  stderr: string;
  exitCode?: number;
}

/** The releases that execa runs on. */
export const NODE_NEEDED = "Node 18.19, or 20.5 or later";

/** How long a killed child gets to end. One that is stuck in the kernel never does. */
const GRACE_MS = 500;
const NO_OUTPUT = { stdout: "", stderr: "" };

function isNodeTooOld(): boolean {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  return major === 18 ? minor < 19 : major < 20 || (major === 20 && minor < 5);
}

/** Every child process starts here. execa's own timeout waits for grandchildren, so the deadline ends their group. */
export async function runProgram([program = "", ...args]: readonly string[], options: RunOptions): Promise<RunResult> {
  if (isNodeTooOld()) return { ending: "old-node", ...NO_OUTPUT };
  const { execa } = await import("execa");
  const { deadlineMs, mostBytes, input = "", environment, onLine, isInteractive } = options;
  const child = execa(program, args, {
    input,
    env: environment,
    extendEnv: !environment,
    maxBuffer: mostBytes,
    detached: !isInteractive,
    reject: false,
  } satisfies Options);
  if (child.pid === undefined) return { ending: "not-started", ...NO_OUTPUT };

  const kill = (): void => (isInteractive ? void child.kill("SIGKILL") : killGroup(child.pid));
  const withdraw = onInterrupt(kill);
  let isLate = false;
  let timer: NodeJS.Timeout | undefined;
  const abandoned = new Promise<undefined>((abandon) => {
    const expire = (): void => {
      isLate = true;
      kill();
      for (const stream of child.stdio) stream?.destroy();
      timer = setTimeout(() => abandon(undefined), GRACE_MS);
    };
    timer = setTimeout(expire, deadlineMs);
    // execa stops reading at the limit, which a child may not notice.
    child.stdout.once("close", () => child.stdout.readableEnded || kill());
    if (!onLine) return;
    createInterface({ input: child.stdout }).on("line", (line) => {
      const nextDeadlineMs = isLate ? undefined : onLine(line);
      if (nextDeadlineMs === undefined) return;
      clearTimeout(timer);
      timer = setTimeout(expire, nextDeadlineMs);
    });
  });
  const result = await Promise.race([child, abandoned]);
  clearTimeout(timer);
  withdraw();
  const { stdout, stderr } = result ?? NO_OUTPUT;
  const ending = result?.isMaxBuffer ? "flooded" : isLate ? "timeout" : "exited";
  return { ending, stdout, stderr, exitCode: result?.exitCode };
}
