import { probes } from "../catalogue/probes.ts";
import { commaList, type FieldsOf, RecordType, type Sources, yesOrNo } from "../model/records.ts";
import { type OwnCode, SCALES, SIGNS } from "../process/vocabulary.ts";
import { toNumber } from "../util/text.ts";
import { type Identity, identityFacts } from "./identities.ts";

/** The strings that the programs were searched for, and the budget of that search. */
export interface Search {
  sought: string[];
  bytes?: number;
  seconds?: number;
}

/** The result of searching one process's program for inference endpoints. */
export interface SearchedProgram {
  /** `exe`, `name`, `script`, `module` or `inline` if it was searched. `stock`, `runner`, `bystander` or `unknown` if not. */
  via: string;
  path?: string;
  status?: string;
  bytes?: number;
  isWritable?: boolean;
  runtime?: string;
  found: string[];
  crates: string[];
  /** Where an interpreted program's own code starts, if that is not at `path`. */
  code?: string;
  /** The loaded file that holds an endpoint. */
  foundIn?: string;
  /** How many files of code were searched. */
  files?: number;
  /** Whether those files are all the code that it loads. */
  isFollowed?: boolean;
  /** Most of the file is compressed. */
  isPacked?: boolean;
  /** What its own code shows. Missing if it holds neither an endpoint nor tool calls, or was not searched for that. */
  own?: OwnCode;
  identity?: Identity;
}

export const SEARCH_BUDGET = new RecordType("programs", { sought: "plain", bytes: "plain", seconds: "plain" });
export const PROGRAM = new RecordType("programs", {
  pid: "plain",
  via: "plain",
  path: "path",
  status: "plain",
  size: "plain",
  writable: "plain",
  runtime: "plain",
  found: "plain",
  crates: "plain",
  code: "path",
  in: "path",
  files: "plain",
  followed: "plain",
  packed: "plain",
  scale: "plain",
  signs: "plain",
});

function toProgram(
  fields: FieldsOf<typeof PROGRAM>,
  identities: ReadonlyMap<string | undefined, Identity>,
): SearchedProgram {
  const { via = "unknown", path, status, runtime, code } = fields;
  const scale = SCALES.find((each) => each === fields.scale);
  return {
    via,
    path,
    status,
    bytes: toNumber(fields.size),
    isWritable: yesOrNo(fields.writable),
    runtime,
    // A match for /v1/messages is also one for v1/messages, so only the longer is listed.
    found: commaList(fields.found).filter((text, _, all) => !all.includes(`/${text}`)),
    crates: commaList(fields.crates),
    code,
    foundIn: fields.in,
    files: toNumber(fields.files),
    isFollowed: yesOrNo(fields.followed),
    isPacked: yesOrNo(fields.packed),
    own: scale && { scale, signs: SIGNS.filter((sign) => commaList(fields.signs).includes(sign)) },
    identity: path === undefined ? undefined : identities.get(path),
  };
}

/** Whether its code could be there although its strings do not show. */
export function isPacked({ isPacked, runtime = "" }: SearchedProgram): boolean {
  return isPacked === true || probes.inference.packedRuntimes.includes(runtime);
}

/** The programs by PID, or by path where a transcript gave no PID. */
export function programFacts(sources: Sources): Map<string | undefined, SearchedProgram> {
  const records = sources.records(PROGRAM).filter(({ pid, path }) => pid || path);
  const identities = identityFacts(sources);
  return new Map(records.map((fields) => [fields.pid ?? fields.path, toProgram(fields, identities)]));
}

export function searchFacts(sources: Sources): Search | undefined {
  const { sought, bytes, seconds } = sources.records(SEARCH_BUDGET).find((budget) => budget.sought) ?? {};
  return sought ? { sought: commaList(sought), bytes: toNumber(bytes), seconds: toNumber(seconds) } : undefined;
}
