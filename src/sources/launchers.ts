import { commaList, RecordType } from "../capture/records.ts";
import type { Sources } from "../capture/sources.ts";
import { variablesIn } from "../collect/launchers.ts";
import type { ReadContext } from "../collect/read-context.ts";
import { readLaunchedProcesses, readRunningPrograms } from "../collect/running-programs.ts";
import type { StartedBy } from "../facts/types.ts";
import { isPlainName, redactPath } from "../redact/values.ts";
import { unique } from "../util/text.ts";
import type { SourceModules } from "./shared/module.ts";

const LAUNCHER = new RecordType("launchers", ["pids", "manager", "name", "path", "variables"]);

const MOST_VARIABLES = 40;

async function readLaunchers(context: ReadContext): Promise<string[]> {
  await context.shared(readLaunchedProcesses);
  const programs = await context
    .ignoring("any", "a launcher is found without reading the program")
    .shared(readRunningPrograms);
  const pids = new Map<string, number[]>();
  for (const { process, via } of programs) {
    if (!process.launcher || via === "stock" || via === "runner") continue;
    const { manager, name, paths, text } = process.launcher;
    const variables = unique(
      variablesIn(text).flatMap(([variable, value]) => (value && isPlainName(variable) ? variable : [])),
    );
    const line = LAUNCHER.format({
      manager,
      name: redactPath(name),
      path: redactPath(paths[0] ?? ""),
      variables: variables.slice(0, MOST_VARIABLES).join(",") || undefined,
    });
    pids.set(line, [...(pids.get(line) ?? []), process.pid]);
  }
  return [...pids].map(([line, started]) => `${LAUNCHER.format({ pids: started.join(",") })} ${line}`);
}

/** By PID. */
export function launcherFacts(sources: Sources): Map<string | undefined, StartedBy> {
  return new Map(
    sources
      .records(LAUNCHER)
      .flatMap(({ pids, manager = "?", name = "?", path, variables }) =>
        commaList(pids).map((pid) => [pid, { manager, name, path, variables: commaList(variables) }] as const),
      ),
  );
}

export default {
  launchers: {
    records: [LAUNCHER],
    reader: {
      reads: () => [
        "/proc/PID/cgroup",
        "the systemd unit, supervisord configuration or run script of each process that is not stock",
      ],
      read: readLaunchers,
    },
  },
} satisfies SourceModules;
