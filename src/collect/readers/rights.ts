import { posix } from "node:path";
import { probes, type SourceSpec } from "../../catalogue/probes.ts";
import { effectiveId, effectiveUid, statusField } from "../../formats/proc-status.ts";
import { type SudoersText, splitAtIncludes, sudoRights } from "../../formats/sudoers.ts";
import { redactPath } from "../../redact/values.ts";
import { SUDO_RULE } from "../../sources/rights.ts";
import { userRecord } from "../../sources/tenant.ts";
import { compact, splitWords, unique } from "../../util/text.ts";
import type { Files } from "../files.ts";
import type { Lines, ReadContext } from "../read-context.ts";

const SELF_STATUS = "/proc/self/status";

export function readUser(context: ReadContext, { paths: [passwd = ""] }: SourceSpec): Lines {
  const { files } = context;
  const status = files
    .ignoring("any", "a live scan knows its own uid, and a --root tree is recorded as skipped below")
    .read(SELF_STATUS);
  const uid = effectiveUid(status.value ?? "") ?? context.uid;
  if (uid === undefined) return context.recordOutcome({ status: "skipped", note: "our uid is not known" });
  return [userRecord(String(uid), files.read(passwd).value?.split("\n") ?? [])];
}

function groupIdsIn(status: string): string[] {
  return compact([effectiveId(statusField(status, "Gid")), ...splitWords(statusField(status, "Groups") ?? "")]);
}

/** Looks ids up in /etc/group or /etc/passwd, whose lines both start like `docker:x:999:`. */
function namesOf(ids: readonly (string | undefined)[], table = ""): string[] {
  return table.split("\n").flatMap((line) => {
    const [name, , id] = line.split(":");
    return name && id !== undefined && ids.includes(id) ? name : [];
  });
}

/** The privileged groups that we belong to. */
export function readGroups({ files }: ReadContext, { paths: [table = ""] }: SourceSpec): Lines {
  const status = files.read(SELF_STATUS).value;
  if (status === undefined) return undefined;
  return namesOf(groupIdsIn(status), files.read(table).value).filter((name) =>
    probes.access.privilegedGroups.includes(name),
  );
}

/** The text of the sudoers files, with each included file in its place, since a later setting overrides an earlier. */
function readSudoersFiles(pattern: string, files: Files, seen: Set<string>): SudoersText[] {
  return (files.expand(pattern).value ?? []).flatMap((path) => {
    // In an included folder, sudo skips names that contain a dot or end in a tilde.
    if (seen.has(path) || (path !== pattern && /\.[^/]*$|~$/.test(path))) return [];
    seen.add(path);
    return splitAtIncludes(files.read(path).value ?? "").flatMap(({ text, include }) => [
      { path, text },
      ...(include ? readSudoersFiles(posix.resolve(posix.dirname(path), include), files, seen) : []),
    ]);
  });
}

/** The sudoers rules that apply to our user or groups. */
export function readSudo({ files }: ReadContext, { paths }: SourceSpec): Lines {
  const status = files.read(SELF_STATUS).value ?? "";
  const uid = effectiveUid(status);
  if (uid === "0") return [];
  const gids = groupIdsIn(status);
  const seen = new Set<string>();
  const texts = paths.flatMap((pattern) => readSudoersFiles(pattern, files, seen));
  const users = [`#${uid}`, ...namesOf([uid], files.read("/etc/passwd").value)];
  const groups = [...gids.map((gid) => `#${gid}`), ...namesOf(gids, files.read("/etc/group").value)];
  const rights = sudoRights(texts, [...users, ...groups.map((group) => `%${group}`)]);
  return unique(
    rights.map(({ path, command, needsPassword }) =>
      SUDO_RULE.format({
        path: redactPath(path),
        command: redactPath(command),
        password: needsPassword ? "yes" : "no",
      }),
    ),
  );
}
