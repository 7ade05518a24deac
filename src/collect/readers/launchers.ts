import { isSafeName, redactPath } from "../../redact/values.ts";
import { LAUNCHER } from "../../sources/launchers.ts";
import { unique } from "../../util/text.ts";
import { variablesIn } from "../programs/launchers.ts";
import { readLaunchedProcesses, readRunningPrograms } from "../programs/running-programs.ts";
import type { ReadContext } from "../read-context.ts";

const MAX_VARIABLES = 40;

export async function readLaunchers(context: ReadContext): Promise<string[]> {
  // This is called only so that its failures count against this source. The next call ignores them.
  await context.shared(readLaunchedProcesses);
  const programs = await context
    .ignoring("any", "a launcher is found without reading the program")
    .shared(readRunningPrograms);
  const pidsByRecord = new Map<string, number[]>();
  for (const { process, via } of programs) {
    if (!process.launcher || via === "stock" || via === "runner") continue;
    const { manager, name, paths, text } = process.launcher;
    const assigned = variablesIn(text).filter(([variable, value]) => value && isSafeName(variable));
    const variables = unique(assigned.map(([variable]) => variable));
    const record = LAUNCHER.format({
      manager,
      name: redactPath(name),
      path: redactPath(paths[0] ?? ""),
      variables: variables.slice(0, MAX_VARIABLES).join(",") || undefined,
    });
    pidsByRecord.set(record, [...(pidsByRecord.get(record) ?? []), process.pid]);
  }
  return [...pidsByRecord].map(([record, pids]) => `${LAUNCHER.format({ pids: pids.join(",") })} ${record}`);
}
