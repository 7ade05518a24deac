import type { ChildProcess } from "node:child_process";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const cleanups = new Set<() => void>();

function interrupt(signal: NodeJS.Signals): void {
  for (const cleanup of cleanups) cleanup();
  process.removeAllListeners(signal);
  process.kill(process.pid, signal);
}

/**
 * Runs `cleanup` if a signal ends the process. Returns the function that withdraws it.
 * Handlers exist only while there is something to clean, since a handler cannot run during a blocking read.
 */
export function onInterrupt(cleanup: () => void): () => void {
  if (!cleanups.size) for (const signal of SIGNALS) process.on(signal, interrupt);
  cleanups.add(cleanup);
  return () => {
    cleanups.delete(cleanup);
    if (!cleanups.size) for (const signal of SIGNALS) process.off(signal, interrupt);
  };
}

/** Ends a child, and all that it started if it was spawned detached. It also stops waiting for their output. */
export function killGroup(
  child: Pick<ChildProcess, "pid" | "stdout" | "stderr"> & { kill: (signal: "SIGKILL") => void },
): void {
  try {
    if (child.pid) process.kill(-child.pid, "SIGKILL");
  } catch {
    // It leads no group, or the group has ended.
    child.kill("SIGKILL");
  }
  child.stdout?.destroy();
  child.stderr?.destroy();
}
