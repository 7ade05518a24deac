import type { ChildProcess } from "node:child_process";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const cleanups = new Set<() => void>();

function interrupt(signal: NodeJS.Signals): void {
  for (const cleanup of cleanups) cleanup();
  process.removeAllListeners(signal);
  process.kill(process.pid, signal);
}

/**
 * Runs `cleanup` if a signal ends the process. Returns a function that unregisters it.
 * Handlers are installed only while a cleanup is registered, since they would delay Ctrl-C during a blocking read.
 */
export function onInterrupt(cleanup: () => void): () => void {
  if (!cleanups.size) for (const signal of SIGNALS) process.on(signal, interrupt);
  cleanups.add(cleanup);
  return () => {
    cleanups.delete(cleanup);
    if (!cleanups.size) for (const signal of SIGNALS) process.off(signal, interrupt);
  };
}

/** Kills a child, with its process group if it was spawned detached, and closes its output pipes. */
export function killGroup(
  child: Pick<ChildProcess, "pid" | "stdout" | "stderr"> & { kill: (signal: "SIGKILL") => void },
): void {
  try {
    if (child.pid) process.kill(-child.pid, "SIGKILL");
  } catch {
    // The child is not a group leader, or the group has already exited.
    child.kill("SIGKILL");
  }
  child.stdout?.destroy();
  child.stderr?.destroy();
}
