import { commaList, type FieldsOf, RecordType, yesOrNo } from "../capture/records.ts";
import type { Sources } from "../capture/sources.ts";
import type { Files } from "../collect/files.ts";
import { searchBudget } from "../collect/program-search.ts";
import type { ReadContext } from "../collect/read-context.ts";
import type { RunningProgram } from "../collect/running-programs.ts";
import { readRunningPrograms } from "../collect/running-programs.ts";
import { awkCall } from "../collect/shell/awk-text.ts";
import type { Identity, Processes, SearchedProgram } from "../facts/types.ts";
import { probes } from "../generated/probes.ts";
import { pathsIn, type Step } from "../input/transcript/commands.ts";
import type { LineReader } from "../input/transcript/exchange.ts";
import { endpointsAmong, SOUGHT } from "../process/endpoints.ts";
import { redactPath } from "../redact/values.ts";
import { toNumber, unique } from "../util/text.ts";
import { identityFacts } from "./identities.ts";
import type { Reader, SourceModules } from "./shared/module.ts";
import { isTypable, type Show } from "./shared/shown.ts";

const BUDGET = new RecordType("programs", ["sought", "bytes", "seconds"]);
const PROGRAM = new RecordType("programs", [
  "pid",
  "via",
  "path",
  "status",
  "size",
  "writable",
  "runtime",
  "found",
  "crates",
  "code",
  "in",
  "files",
  "followed",
]);

function describe(program: RunningProgram, files: Files): string {
  const { process, via, path, openAs = path, code, status, runtime, found = [], crates = [], followed } = program;
  const isBinary = via === "exe" || via === "name";
  const redactedUnlessPath = (other: string | undefined): string | undefined =>
    other && other !== path ? redactPath(other) : undefined;
  return PROGRAM.format({
    pid: process.pid,
    via,
    path: path && redactPath(path),
    status,
    size: openAs && files.stat(openAs).value?.size,
    writable: openAs && files.may(openAs, "write"),
    runtime: isBinary ? runtime : undefined,
    found: SOUGHT.filter((needle) => found.includes(needle)).join(",") || undefined,
    crates:
      probes.inference.mainCrates.filter((crate) => crates.some(({ name }) => name === crate)).join(",") || undefined,
    code: redactedUnlessPath(code),
    in: redactedUnlessPath(followed?.holder),
    files: followed?.paths.length,
    followed: followed && !followed.holder ? (followed.isWhole ? "yes" : "no") : undefined,
  });
}

async function searchPrograms(given: ReadContext): Promise<string[]> {
  const context = given.ignoring("any", "each program's record has a status of its own");
  const described = (await context.shared(readRunningPrograms)).map((program) => describe(program, context.files));
  return [BUDGET.format({ sought: SOUGHT.join(","), ...searchBudget(context.settings) }), ...described];
}

const reader: Reader = {
  reads: () => [
    "the executable of each process that is not stock, or its script and the code that it loads, by way of",
    "/proc/PID/exe",
    "/proc/PID/cwd",
    "/proc/PID/maps",
    ...probes.collection.programFolders.map((folder) => `${folder}/NAME`),
  ],
  read: searchPrograms,
  awk: () => awkCall("read_programs"),
};

/** `grep -o` for the endpoints. A program that it does not print may have been closed to it, so none counts as clean. */
function grepReply(step: Step): LineReader[] {
  const asked = SOUGHT.filter((needle) => step.args.includes(needle));
  const [onlyPath, otherPath] = pathsIn(step).filter((path) => !asked.includes(path));
  if (!asked.length) return [];
  const read: LineReader = (text, { draft }) => {
    const needle = asked.find((candidate) => text === candidate || text.endsWith(`:${candidate}`));
    const path = needle === text ? (otherPath ? undefined : onlyPath) : text.slice(0, -`:${needle}`.length);
    if (!needle || !path || !/^\/[\w./@+-]+$/.test(path)) return false;
    const pid = /^\/proc\/(\d+)\/exe$/.exec(path)?.[1];
    const found = unique([...commaList(draft.field(PROGRAM, path, "found")?.toString()), needle]).join(",");
    return draft.merge(PROGRAM, path, { pid, via: pid ? "exe" : "name", path: redactPath(path), status: "ok", found });
  };
  return [read];
}

function toProgram(
  fields: FieldsOf<typeof PROGRAM>,
  identities: ReadonlyMap<string | undefined, Identity>,
): SearchedProgram {
  const { via = "unknown", path, status, runtime, code } = fields;
  return {
    via,
    path,
    status,
    bytes: toNumber(fields.size),
    isWritable: yesOrNo(fields.writable),
    runtime,
    // v1/messages adds nothing to /v1/messages.
    found: commaList(fields.found).filter((needle, _, all) => !all.includes(`/${needle}`)),
    crates: commaList(fields.crates),
    code,
    foundIn: fields.in,
    files: toNumber(fields.files),
    isFollowed: yesOrNo(fields.followed),
    identity: path === undefined ? undefined : identities.get(path),
  };
}

/** The programs by PID, or by path where a transcript gave no PID. */
export function programFacts(sources: Sources): {
  programs: Map<string | undefined, SearchedProgram>;
  search: Processes["search"];
} {
  const records = sources.records(PROGRAM).filter(({ pid, path }) => pid || path);
  const budget = sources.records(BUDGET).find(({ sought }) => sought);
  const identities = identityFacts(sources);
  return {
    programs: new Map(records.map((fields) => [fields.pid ?? fields.path, toProgram(fields, identities)])),
    search: budget && {
      sought: commaList(budget.sought),
      bytes: toNumber(budget.bytes),
      seconds: toNumber(budget.seconds),
    },
  };
}

const showPrograms: Show = ({ facts }) =>
  facts.processes.list
    .flatMap(({ pid, program }) => {
      const [endpoint] = endpointsAmong(program?.found ?? []);
      const path = program?.foundIn ?? (program?.via === "exe" && pid ? `/proc/${pid}/exe` : program?.path);
      return endpoint && isTypable(path)
        ? { command: `grep -aoF -e '${endpoint}' ${path} | head -1`, lines: [endpoint] }
        : [];
    })
    .slice(0, 1);

export default {
  programs: {
    show: showPrograms,
    records: [BUDGET, PROGRAM],
    reader,
    pasted: {
      commands: { grep: grepReply },
      isAskedBy: (step) => step.program === "grep" && grepReply(step).length > 0,
    },
  },
} satisfies SourceModules;
