import { commaList, RecordType, type Sources } from "../model/records.ts";
import type { SourceModules } from "./shared/module.ts";

/** The unit or supervisor entry that starts a process. */
export interface StartedBy {
  /** `systemd`, `supervisor`, `s6` or `runit`. */
  manager: string;
  name: string;
  path?: string;
  /** The names of the variables that it sets. */
  variables: string[];
}

export const LAUNCHER = new RecordType("launchers", {
  pids: "plain",
  manager: "plain",
  name: "unit",
  path: "path",
  variables: "variables",
});

/** By PID. */
export function launcherFacts(sources: Sources): Map<string | undefined, StartedBy> {
  const launchers = new Map<string | undefined, StartedBy>();
  for (const { pids, manager = "?", name = "?", path, variables } of sources.records(LAUNCHER)) {
    for (const pid of commaList(pids)) launchers.set(pid, { manager, name, path, variables: commaList(variables) });
  }
  return launchers;
}

export default { launchers: { records: [LAUNCHER] } } satisfies SourceModules;
