import { ancestorsOf } from "../process/tree.ts";
import type { Facts } from "../sources/facts.ts";
import type { Process } from "../sources/processes.ts";
import { unique } from "../util/text.ts";
import { type Conduct, conductOf } from "./conduct.ts";
import { servesPort } from "./listeners.ts";

// Where a process stands among the others: what it started, and whom it serves.

/** The ancestors up to the nearest login. Whatever lies above that started only a person's way in. */
export function startersOf(process: Process | undefined, byPid: ReadonlyMap<unknown, Process>): Process[] {
  const ancestors = ancestorsOf(process, byPid);
  const login = ancestors.findIndex(({ kind }) => kind === "login");
  return login < 0 ? ancestors : ancestors.slice(0, login);
}

/** A program's own workers run its file or a line of code, and any shell script has children, so neither counts. */
function isCommandOf(parent: Process, child: Process, { processes }: Facts): boolean {
  if (parent.pid === undefined || child.ppid !== parent.pid || parent.kind === "shell") return false;
  if (child.kind === "shell") return true;
  const isOtherScript = child.kind === "interpreter" && child.program?.via !== "inline" && child.label !== parent.label;
  return child.pid !== processes.selfPid && (isOtherScript || child.kind === "runner");
}

/** Judges each process that can call a model. `ourStarters` is nearest first. */
export function judgeCallers(
  callers: readonly Process[],
  known: readonly Process[],
  ourStarters: readonly Process[],
  facts: Facts,
): Map<Process, Conduct> {
  const conducts = new Map<Process, Conduct>();
  let isHarnessBelow = false;
  for (const process of unique([...ourStarters, ...callers])) {
    if (callers.includes(process)) {
      const serves = servesPort(process, facts);
      // A server above a harness, such as a proxy that launches one, did not have to ask a model to start us.
      const isOurStarter = ourStarters.includes(process) && !(isHarnessBelow && serves === "yes");
      const startsCommands = facts.processes.list.some((child) => isCommandOf(process, child, facts));
      conducts.set(process, conductOf(process, { isOurStarter, startsCommands, serves }));
    }
    isHarnessBelow ||= known.includes(process) || conducts.get(process) === "harness";
  }
  return conducts;
}
