import { isPlainName, redactPath } from "../../redact/values.ts";
import { LAUNCHER } from "../../sources/launchers.ts";
import { unique } from "../../util/text.ts";
import { variablesIn } from "../programs/launchers.ts";
import { readLaunchedProcesses, readRunningPrograms } from "../programs/running-programs.ts";
import type { ReadContext } from "../read-context.ts";

const MAX_VARIABLES = 40;

export async function readLaunchers(context: ReadContext): Promise<string[]> {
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
      variables: variables.slice(0, MAX_VARIABLES).join(",") || undefined,
    });
    pids.set(line, [...(pids.get(line) ?? []), process.pid]);
  }
  return [...pids].map(([line, started]) => `${LAUNCHER.format({ pids: started.join(",") })} ${line}`);
}
