import { commaList, RecordType, type Sources } from "../model/records.ts";
import { CUT_MARK } from "../redact/values.ts";
import { toNumber } from "../util/text.ts";
import type { SourceModules } from "./shared/module.ts";
import { isShellSafe } from "./shared/shown.ts";

export interface Listing {
  folder: string;
  /** The first few names in the folder. `count` is the total. */
  names: string[];
  count?: number;
}

export const LISTING = new RecordType("program-disks", { folder: "path", names: "file-names", count: "plain" });

export function programDiskFacts(sources: Sources): Listing[] {
  return sources
    .records(LISTING)
    .map(({ folder = "?", names, count }) => ({ folder, names: commaList(names), count: toNumber(count) }));
}

export default {
  "program-disks": {
    records: [LISTING],
    show: ({ sources }) =>
      programDiskFacts(sources)
        .filter(({ folder }) => isShellSafe(folder))
        .slice(0, 3)
        .map(({ folder, names, count = 0 }) => ({
          command: `LC_ALL=C ls ${folder} | xargs`,
          lines: [[...names, ...(count > names.length ? [CUT_MARK] : [])].join(" ")],
        })),
  },
} satisfies SourceModules;
