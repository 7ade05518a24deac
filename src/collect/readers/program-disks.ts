import { probes } from "../../catalogue/probes.ts";
import type { RawMount } from "../../formats/mountinfo.ts";
import { REDACTED, redactPath } from "../../redact/values.ts";
import { SYSTEM_MOUNTS } from "../../sources/mounts.ts";
import { LISTING } from "../../sources/program-disks.ts";
import { compact, isUnder, unique } from "../../util/text.ts";
import type { Files } from "../files.ts";
import { readMountTable } from "../mounts.ts";
import { readRunningPrograms } from "../programs/running-programs.ts";
import type { ReadContext } from "../read-context.ts";
import { notablePrograms } from "./identities.ts";

const MAX_NAMES = 40;
const MAX_FOLDERS = 12;

/** The innermost mount that holds a path. */
function mountOf(path: string, mounts: readonly RawMount[]): RawMount | undefined {
  const above = mounts.filter(({ at }) => isUnder(path, at));
  return above.sort((a, b) => a.at.length - b.at.length).at(-1);
}

function listingRecord(folder: string, files: Files): string | undefined {
  const names = files.list(folder).value?.filter((name) => !name.startsWith("."));
  if (!names?.length) return undefined;
  const shown = names.slice(0, MAX_NAMES).map((name) => (/^[\w@.+-]+$/.test(name) ? redactPath(name) : REDACTED));
  return LISTING.format({ folder: redactPath(folder), names: shown.join(","), count: names.length });
}

/** Lists the read-only disks that hold a running program or skills. Any other could hold the tenant's own files. */
export async function readProgramDisks(context: ReadContext): Promise<string[]> {
  const { skillFolders } = probes.collection;
  const mounts = await context.shared(readMountTable);
  const programs = await context
    .ignoring("any", "the `programs` source records which of them could not be read")
    .shared(readRunningPrograms);
  const programMounts = notablePrograms(programs).map(({ code, path = "" }) => mountOf(code ?? path, mounts));
  const skillMounts = mounts.filter(({ at }) => at.split("/").some((name) => skillFolders.includes(name)));
  const mountPoints = compact([...programMounts, ...skillMounts])
    .filter(({ at, options }) => options?.includes("ro") && !SYSTEM_MOUNTS.includes(at))
    .map(({ at }) => at);
  return unique(compact(mountPoints))
    .flatMap((at) => [at, ...skillFolders.map((name) => `${at}/${name}`)])
    .flatMap((folder) => listingRecord(folder, context.files) ?? [])
    .slice(0, MAX_FOLDERS);
}
