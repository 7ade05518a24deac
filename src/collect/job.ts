import type { Source } from "../capture/types.ts";
import type { Plan } from "../catalogue/plan.ts";
import type { Box } from "./box.ts";
import { COMMAND_DEADLINE_MS, runCommand } from "./command.ts";
import { type Avoided, Files, type FilesOptions } from "./files.ts";
import { PASSIVE_SOURCES, readSource } from "./read-sources.ts";

/** A share of the passive sources, as plain data so that it can be handed to a helper process. */
export interface Job {
  ids: string[];
  plan: Plan;
  root?: string;
  selfPid?: number;
  avoid: Avoided[];
  alreadyRead: FilesOptions["alreadyRead"];
  inspectCredentials: boolean;
}

export type JobEvent = { id: string; source: Source } | { touching: string } | { waitingMs: number };

export async function runJob(job: Job, emit: (event: JobEvent) => void, reportsProgress: boolean): Promise<void> {
  const { root, avoid, selfPid, alreadyRead, plan, inspectCredentials } = job;
  const files = new Files({
    root,
    avoid,
    selfPid,
    alreadyRead,
    onTouch: reportsProgress ? (touching) => emit({ touching }) : undefined,
  });
  const run: Box["run"] = (argv) => runCommand(argv, files, () => emit({ waitingMs: COMMAND_DEADLINE_MS }));
  const box: Box = {
    files,
    plan,
    inspectCredentials,
    environment: files.isLive ? process.env : undefined,
    run: files.isLive ? run : undefined,
  };
  const specs = PASSIVE_SOURCES.filter(({ id }) => job.ids.includes(id));
  // The kernel takes milliseconds over its socket tables, and can do that on another thread meanwhile.
  const early = new Map(
    specs
      .filter(({ kind }) => kind === "sockets" && files.isLive)
      .map((spec) => [spec, readSource(spec, { ...box, files: new Files({ root, avoid }) })]),
  );
  for (const spec of specs.filter((later) => !early.has(later)))
    emit({ id: spec.id, source: await readSource(spec, box) });
  for (const [{ id }, source] of early) emit({ id, source: await source });
}
