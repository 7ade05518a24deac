import type { SourceId } from "../catalogue/probes.ts";
import { commaList, RecordType, type Sources, yesOrNo } from "../model/records.ts";
import { digest } from "../util/digest.ts";
import type { SourceModules } from "./shared/module.ts";

const ANSWERS = ["allowed", "denied", "absent", "untried"] as const;
const DOUBTS = ["unopened", "unlistable", "too-large", "unseen"] as const;
const MASKS = ["null", "empty"] as const;

/** What covers a path: /dev/null, or an empty file or folder in memory. */
export type MaskKind = (typeof MASKS)[number];

export interface PathAccess {
  /** For a write, `absent` means that it cannot be created either. */
  answer: (typeof ANSWERS)[number];
  /** What shows `allowed`, or was left `untried`: the path, one inside it, or a folder in which it can be made or replaced. */
  path?: string;
  /**
   * Why it is `untried`. `unopened`: Landlock may refuse it, and it was not opened. `unlistable`: a folder can be entered
   * but not listed. `too-large`: it holds too many entries. `unseen`: it could not be looked at.
   */
  why?: (typeof DOUBTS)[number];
}

export interface NamedPath {
  /** As the user spelled it. */
  given: string;
  /** Absolute, with `~` expanded. */
  path: string;
  /** Missing if that could not be seen. */
  exists?: boolean;
  mask?: MaskKind;
  read: PathAccess;
  write: PathAccess;
  /** The `spellingKey` of each way to spell it. They tell apart paths that are redacted alike. */
  keys: string[];
}

const FIELDS = {
  given: "path",
  path: "path",
  exists: "plain",
  mask: "plain",
  read: "plain",
  readPath: "path",
  readWhy: "plain",
  write: "plain",
  writePath: "path",
  writeWhy: "plain",
  keys: "name-digests",
} as const;
export type PathRecord = RecordType<keyof typeof FIELDS>;

/** `given=~/.aws path=/home/dev/.aws exists=yes read=denied write=allowed writePath=/home/dev keys=...` */
export function pathRecord(id: SourceId): PathRecord {
  return new RecordType(id, FIELDS);
}

export const NAMED_PATH = pathRecord("named-paths");

/** The same for `a/b`, `./a//b` and `a/b/`. */
export function spellingKey(spelling: string): string {
  const names = spelling.split("/").filter((name) => name && name !== ".");
  // `./~` is a folder of that name, and not the home.
  const start = /^[/~]/.exec(spelling)?.[0] ?? ".";
  return digest(`${start} ${names.join("/")}`);
}

export function toMaskKind(text: string | undefined): MaskKind | undefined {
  return MASKS.find((kind) => kind === text);
}

function toAccess(answer: string | undefined, path: string | undefined, why: string | undefined): PathAccess {
  return {
    answer: ANSWERS.find((each) => each === answer) ?? "untried",
    path,
    why: DOUBTS.find((each) => each === why),
  };
}

export function namedPathFacts(sources: Sources, record: PathRecord): NamedPath[] {
  return sources.records(record).map(({ path = "?", given = path, ...fields }) => ({
    given,
    path,
    exists: yesOrNo(fields.exists),
    mask: toMaskKind(fields.mask),
    read: toAccess(fields.read, fields.readPath, fields.readWhy),
    write: toAccess(fields.write, fields.writePath, fields.writeWhy),
    keys: commaList(fields.keys),
  }));
}

/** What a scan found for a path as a policy spells it. It is `not-asked` if the scan was not given that path. */
export function pathAccess(
  namedPaths: readonly NamedPath[],
  spelling: string,
  action: "read" | "write",
): PathAccess | { answer: "not-asked"; path?: undefined; why?: undefined } {
  const key = spellingKey(spelling);
  // A capture with stand-ins has no keys.
  const found = namedPaths.find(({ keys, given, path }) =>
    (keys.length ? keys : [given, path].map(spellingKey)).includes(key),
  );
  return found?.[action] ?? { answer: "not-asked" };
}

export default { "named-paths": { records: [NAMED_PATH] } } satisfies SourceModules;
