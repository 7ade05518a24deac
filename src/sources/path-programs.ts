import { CUT } from "../capture/outcome.ts";
import { commaList, RecordType } from "../capture/records.ts";
import type { Sources } from "../capture/sources.ts";
import type { ReadContext } from "../collect/read-context.ts";
import { withinReach } from "../collect/service-files.ts";
import { awkCall } from "../collect/shell/awk-text.ts";
import type { CapableProgram } from "../facts/types.ts";
import { probes } from "../generated/probes.ts";
import { redactPath } from "../redact/values.ts";
import { unique } from "../util/text.ts";
import type { Reader, SourceModules } from "./shared/module.ts";
import { shownModes } from "./shared/shown.ts";
import { statEach, statRecord, statValues } from "./shared/stat-reader.ts";
import { mayRunCommand } from "./shared/text-readers.ts";

export const SET_ID = statRecord("set-id");
const CAPABLE = new RecordType("file-capabilities", ["path", "capabilities"]);

const FOLDERS = [...probes.collection.programFolders, "/usr/local/sbin"];
const READS = `the programs in ${FOLDERS.join(", ")} and the other folders of PATH`;
const SET_ID_BITS = 0o6000;
const MOST_PER_FOLDER = 10_000;

/** Each folder once, by its real name. None is entered more than one level deep. */
function programsOnPath(context: ReadContext): string[] {
  const { files, environment } = context;
  const given = [...FOLDERS, ...(environment?.PATH?.split(":") ?? [])].filter((folder) => folder.startsWith("/"));
  return unique(given.map((folder) => files.followed(folder) ?? folder)).flatMap((folder) => {
    const names = files.list(folder).value ?? [];
    if (names.length > MOST_PER_FOLDER) context.recordOutcome(CUT);
    return names.slice(0, MOST_PER_FOLDER).map((name) => `${folder}/${name}`);
  });
}

const setIdReader: Reader = {
  reads: () => [...FOLDERS.map((folder) => `${folder}/*`), "the modes of those, and of what is in the rest of PATH"],
  read(context) {
    const files = withinReach(context);
    const isSetId = (path: string): boolean => {
      const stats = files.stat(path).value;
      return Boolean(stats?.isFile() && stats.mode & SET_ID_BITS);
    };
    const real = programsOnPath(context)
      .filter(isSetId)
      .map((path) => files.followed(path) ?? path);
    return statEach(real, files).map(([path, stats]) => SET_ID.format(statValues(path, stats, files)));
  },
  awk: () => awkCall("read_set_id", FOLDERS),
};

const capabilityReader: Reader = {
  reads: ({ when = "" }) => [when, `runs getcap on ${READS}`],
  async read(context, { when = "" }) {
    if (!mayRunCommand(context, when)) return undefined;
    // Node has no call that reads an extended attribute.
    const { value } = await context.run(["getcap", ...programsOnPath(context)]);
    return value?.lines.flatMap((line) => {
      const [, path, held] = /^(\/.*?) (?:= )?((?:cap_[a-z_,]+)?[=+][eip]+)/.exec(line) ?? [];
      const capabilities = held?.replace(/[=+].*/, "") || "all";
      return path ? CAPABLE.format({ path: redactPath(path), capabilities }) : [];
    });
  },
};

export function capableProgramFacts(sources: Sources): CapableProgram[] {
  return sources
    .records(CAPABLE)
    .map(({ path = "?", capabilities }) => ({ path, capabilities: commaList(capabilities) }));
}

export default {
  "set-id": {
    records: [SET_ID],
    reader: setIdReader,
    show: ({ facts, quoted }) => [shownModes(facts.access.setIdPrograms.filter(({ path }) => quoted.includes(path)))],
  },
  "file-capabilities": { records: [CAPABLE], reader: capabilityReader },
} satisfies SourceModules;
