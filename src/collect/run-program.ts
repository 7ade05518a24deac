import { spawn } from "node:child_process";
import type { Readable } from "node:stream";
import { unlessItThrows } from "../util/errors.ts";
import { killGroup, onInterrupt } from "./interrupt.ts";

interface RunOptions {
  deadlineMs: number;
  /** For standard output and standard error together. */
  maxBytes: number;
  input?: string;
  /** Replaces our own environment. */
  environment?: Record<string, string>;
  /** Called with each line of standard output. It may return a new deadline, in milliseconds from now. */
  onLine?: (line: string) => number | undefined;
}

interface RunResult {
  ending: "exited" | "timeout" | "output-limit" | "not-started";
  stdout: string;
  stderr: string;
  exitCode?: number;
}

/** How long to wait for a killed child to end. One that is stuck in the kernel never does. */
const GRACE_MS = 500;

function eachLine(stream: Readable, onLine: (line: string) => void): void {
  let unfinished = "";
  stream.on("data", (text: string) => {
    const lines = (unfinished + text).split("\n");
    unfinished = lines.pop() ?? "";
    lines.forEach(onLine);
  });
}

/** Runs a child process. It never rejects, and gives up at the deadline even if the child cannot be killed. */
export function runProgram(argv: readonly string[], options: RunOptions): Promise<RunResult> {
  const [program = "", ...args] = argv;
  const stdin = options.input === undefined ? "ignore" : "pipe";
  // This gives it its own process group, so that it can be killed together with its children.
  const detached = process.platform !== "win32";
  // Node throws for some causes, such as arguments that are too long, and reports the others by giving no PID.
  const child = unlessItThrows(() =>
    spawn(program, args, { env: options.environment, stdio: [stdin, "pipe", "pipe"], detached }).on("error", () => {}),
  );
  if (child?.pid === undefined) return Promise.resolve({ ending: "not-started", stdout: "", stderr: "" });
  const result: RunResult = { ending: "exited", stdout: "", stderr: "" };
  const removeCleanup = onInterrupt(() => killGroup(child));

  return new Promise((resolve) => {
    let timer = setTimeout(stop, options.deadlineMs, "timeout");
    function finish(exitCode?: number | null): void {
      clearTimeout(timer);
      removeCleanup();
      resolve({ ...result, exitCode: exitCode ?? undefined });
    }
    function stop(ending: RunResult["ending"]): void {
      if (result.ending !== "exited" || !child) return;
      result.ending = ending;
      killGroup(child);
      clearTimeout(timer);
      timer = setTimeout(finish, GRACE_MS);
    }

    for (const name of ["stdout", "stderr"] as const) {
      child[name]?.setEncoding("utf8").on("data", (text: string) => {
        result[name] += text;
        if (result.stdout.length + result.stderr.length > options.maxBytes) stop("output-limit");
      });
    }
    if (options.onLine && child.stdout)
      eachLine(child.stdout, (line) => {
        const deadlineMs = result.ending === "exited" ? options.onLine?.(line) : undefined;
        if (deadlineMs === undefined) return;
        clearTimeout(timer);
        timer = setTimeout(stop, deadlineMs, "timeout");
      });
    // A child may end without reading its input.
    child.stdin?.on("error", () => {}).end(options.input);
    child.on("close", finish);
  });
}
