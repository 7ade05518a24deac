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

/** Ends a child that was spawned detached, and all that it started. */
export function killGroup(pid: number | undefined): void {
  try {
    if (pid) process.kill(-pid, "SIGKILL");
  } catch {
    // It has ended by itself.
  }
}
