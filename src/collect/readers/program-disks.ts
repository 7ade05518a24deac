import { probes } from "../../catalogue/generated/probes.ts";
import { REDACTED, redactPath } from "../../redact/values.ts";
import { SYSTEM_MOUNTS } from "../../sources/mounts.ts";
import { LISTING } from "../../sources/program-disks.ts";
import { compact, isUnder, unique } from "../../util/text.ts";
import { readMountTable } from "../mount-table.ts";
import { readRunningPrograms } from "../programs/running-programs.ts";
import type { ReadContext } from "../read-context.ts";
import { notablePrograms } from "./identities.ts";

const MAX_NAMES = 40;
const MAX_FOLDERS = 12;

/** Only a disk that holds a running program or skills is listed. Any other could hold the tenant's own files. */
export async function readProgramDisks(context: ReadContext): Promise<string[]> {
  const { files } = context;
  const { skillFolders } = probes.collection;
  const mounts = await context.shared(readMountTable);
  const programs = await context
    .ignoring("any", "`programs` stores which of them could not be read")
    .shared(readRunningPrograms);
  const holderOf = (path: string): (typeof mounts)[number] | undefined =>
    mounts
      .filter(({ at }) => isUnder(path, at))
      .sort((a, b) => a.at.length - b.at.length)
      .at(-1);
  const holders = notablePrograms(programs).map(({ code, path = "" }) => holderOf(code ?? path));
  const ofSkills = mounts.filter(({ at }) => at.split("/").some((name) => skillFolders.includes(name)));
  const tops = unique(
    compact(
      [...holders, ...ofSkills].map(
        (mount) => mount?.options?.includes("ro") && !SYSTEM_MOUNTS.includes(mount.at) && mount.at,
      ),
    ),
  );
  return tops
    .flatMap((top) => [top, ...skillFolders.map((name) => `${top}/${name}`)])
    .flatMap((folder) => {
      const names = files.list(folder).value?.filter((name) => !name.startsWith("."));
      const shown = names?.slice(0, MAX_NAMES).map((name) => (/^[\w@.+-]+$/.test(name) ? redactPath(name) : REDACTED));
      return names?.length
        ? LISTING.format({ folder: redactPath(folder), names: shown?.join(","), count: names.length })
        : [];
    })
    .slice(0, MAX_FOLDERS);
}
