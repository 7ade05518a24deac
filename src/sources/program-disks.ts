import { commaList, RecordType } from "../capture/records.ts";
import type { Sources } from "../capture/sources.ts";
import { readMountTable } from "../collect/mount-table.ts";
import type { ReadContext } from "../collect/read-context.ts";
import { readRunningPrograms } from "../collect/running-programs.ts";
import { SYSTEM_MOUNTS } from "../facts/mount-tree.ts";
import type { Listing } from "../facts/types.ts";
import { probes } from "../generated/probes.ts";
import { CUT_MARK, REDACTED, redactPath } from "../redact/values.ts";
import { isUnder, present, toNumber, unique } from "../util/text.ts";
import { notablePrograms } from "./identities.ts";
import type { SourceModules } from "./shared/module.ts";
import { isTypable } from "./shared/shown.ts";

const LISTING = new RecordType("program-disks", ["folder", "names", "count"]);

const MOST_NAMES = 40;
const MOST_FOLDERS = 12;

/** Only a disk that holds a running program or skills is listed. Any other could hold the tenant's own files. */
async function readProgramDisks(context: ReadContext): Promise<string[]> {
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
    present(
      [...holders, ...ofSkills].map(
        (mount) => mount?.options?.includes("ro") && !SYSTEM_MOUNTS.includes(mount.at) && mount.at,
      ),
    ),
  );
  return tops
    .flatMap((top) => [top, ...skillFolders.map((name) => `${top}/${name}`)])
    .flatMap((folder) => {
      const names = files.list(folder).value?.filter((name) => !name.startsWith("."));
      const shown = names?.slice(0, MOST_NAMES).map((name) => (/^[\w@.+-]+$/.test(name) ? redactPath(name) : REDACTED));
      return names?.length
        ? LISTING.format({ folder: redactPath(folder), names: shown?.join(","), count: names.length })
        : [];
    })
    .slice(0, MOST_FOLDERS);
}

export function programDiskFacts(sources: Sources): Listing[] {
  return sources
    .records(LISTING)
    .map(({ folder = "?", names, count }) => ({ folder, names: commaList(names), count: toNumber(count) }));
}

export default {
  "program-disks": {
    show: ({ facts }) =>
      facts.programDisks
        .filter(({ folder }) => isTypable(folder))
        .slice(0, 3)
        .map(({ folder, names, count = 0 }) => ({
          command: `LC_ALL=C ls ${folder} | xargs`,
          lines: [[...names, ...(count > names.length ? [CUT_MARK] : [])].join(" ")],
        })),
    records: [LISTING],
    reader: {
      reads: () => [
        "/proc/self/mountinfo",
        `the names at the top of each read-only mount that holds a running program, and in its ${probes.collection.skillFolders.join(", ")}`,
      ],
      read: readProgramDisks,
    },
  },
} satisfies SourceModules;
