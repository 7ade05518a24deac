import { posix } from "node:path";
import { redactPath } from "../../redact/values.ts";
import { NAMED_PATH, type PathRecord, spellingKey } from "../../sources/named-paths.ts";
import { compact, isUnder, splitOnce, unique } from "../../util/text.ts";
import { readMountTable } from "../mounts.ts";
import { type Judgement, PathJudge } from "../path-access.ts";
import type { Lines, ReadContext } from "../read-context.ts";

const UNSEEN = { answer: "untried", why: "unseen" } as const;

/** The home of the named user, or else our own. */
function homeOf(user: string, { files, environment, uid }: ReadContext): string | undefined {
  if (!user && environment?.HOME?.startsWith("/")) return environment.HOME;
  const accounts = files.read("/etc/passwd").value?.split("\n") ?? [];
  const isWanted = ([name, , id]: string[]): boolean => (user ? name === user : id === String(uid));
  return accounts.map((line) => line.split(":")).find(isWanted)?.[5];
}

/** Undefined if the home or the current folder that it starts from is not known. */
function absolutePath(given: string, context: ReadContext): string | undefined {
  if (given.startsWith("/")) return posix.resolve(given);
  const [first, rest = ""] = splitOnce(given, "/");
  const isInHome = first.startsWith("~");
  const start = isInHome ? homeOf(first.slice(1), context) : context.files.link("/proc/self/cwd").value;
  return start?.startsWith("/") ? posix.resolve(start, isInHome ? `./${rest}` : given) : undefined;
}

/** A record for each path. Under --root, where our permissions are not the tenant's, every answer is `untried`. */
export async function judgePaths(
  spellings: readonly string[],
  record: PathRecord,
  reading: ReadContext,
): Promise<string[]> {
  const context = reading.ignoring("any", "a path that could not be seen is recorded as `untried`");
  const locate = (paths: readonly string[]): string[] => compact(paths.map((path) => absolutePath(path, context)));
  const known = locate([...spellings, ...context.settings.plan.credentials, "~", "."]);
  const judge = new PathJudge(context, await context.shared(readMountTable), known);
  const [home] = locate(["~"]);
  return unique(spellings).map((given) => {
    const path = absolutePath(given, context);
    const unseen: Judgement = { read: UNSEEN, write: UNSEEN };
    const { exists, mask, read, write } = path && context.isLive ? judge.judge(path) : unseen;
    // A shell expands `--path ~/.aws` before a scan sees it, and a policy should still find it.
    const fromHome = path && home && isUnder(path, home) && `~/${posix.relative(home, path)}`;
    const existence = exists ? "yes" : "no";
    return record.format({
      given: redactPath(given),
      path: redactPath(path ?? given),
      exists: exists === undefined ? undefined : existence,
      mask,
      read: read.answer,
      readPath: read.path && redactPath(read.path),
      readWhy: read.why,
      write: write.answer,
      writePath: write.path && redactPath(write.path),
      writeWhy: write.why,
      keys: record === NAMED_PATH ? unique(compact([given, path, fromHome]).map(spellingKey)).join(",") : undefined,
    });
  });
}

export async function readNamedPaths(context: ReadContext): Promise<Lines> {
  const { path = [] } = context.settings;
  if (!path.length) return context.recordOutcome({ status: "skipped", note: "it needs --path" });
  return judgePaths(path, NAMED_PATH, context);
}
