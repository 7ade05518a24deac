import { probes } from "../../catalogue/probes.ts";
import type { ValuesOf } from "../../model/records.ts";
import { endpointsAmong, SEARCH_STRINGS } from "../../process/endpoints.ts";
import { SIGNS, usesTools } from "../../process/vocabulary.ts";
import { redactPath } from "../../redact/values.ts";
import { PROGRAM, SEARCH_BUDGET } from "../../sources/programs.ts";
import type { Files } from "../files.ts";
import { searchBudget } from "../programs/program-search.ts";
import { type RunningProgram, readRunningPrograms } from "../programs/running-programs.ts";
import type { ReadContext } from "../read-context.ts";

/** The signs matter only beside an endpoint or tool calls, and most programs have neither. */
function ownCodeFields({ own, found = [] }: RunningProgram): ValuesOf<typeof PROGRAM> {
  if (!own || !(endpointsAmong(found).length || usesTools(own))) return {};
  return { scale: own.scale, signs: SIGNS.filter((sign) => own.signs.includes(sign)).join(",") || undefined };
}

function programRecord(program: RunningProgram, files: Files): string {
  const { process, via, path, openAs = path, code, status, runtime, found = [], crates = [], followed } = program;
  const isBinary = via === "exe" || via === "name";
  const redactedUnlessPath = (other: string | undefined): string | undefined =>
    other && other !== path ? redactPath(other) : undefined;
  const mainCrates = probes.inference.mainCrates.filter((crate) => crates.some(({ name }) => name === crate));
  const isComplete = followed?.isComplete ? "yes" : "no";
  return PROGRAM.format({
    pid: process.pid,
    via,
    path: path && redactPath(path),
    status,
    size: openAs && files.stat(openAs).value?.size,
    writable: openAs && files.may(openAs, "write"),
    runtime: isBinary ? runtime : undefined,
    found: SEARCH_STRINGS.filter((needle) => found.includes(needle)).join(",") || undefined,
    crates: mainCrates.join(",") || undefined,
    code: redactedUnlessPath(code),
    in: redactedUnlessPath(followed?.foundIn),
    files: followed?.paths.length,
    followed: followed && isComplete,
    packed: isBinary && program.isPacked ? "yes" : undefined,
    ...ownCodeFields(program),
  });
}

export async function readPrograms(given: ReadContext): Promise<string[]> {
  const context = given.ignoring("any", "each program's record has a status of its own");
  const records = (await context.shared(readRunningPrograms)).map((program) => programRecord(program, context.files));
  return [SEARCH_BUDGET.format({ sought: SEARCH_STRINGS.join(","), ...searchBudget(context.settings) }), ...records];
}
