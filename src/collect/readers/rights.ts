import { posix } from "node:path";
import { probes } from "../../catalogue/generated/probes.ts";
import type { SourceSpec } from "../../catalogue/generated/source-specs.ts";
import { effectiveId, effectiveUid, findValue } from "../../formats/proc-status.ts";
import { includedBy, sudoRights, withAliases } from "../../formats/sudoers.ts";
import { redactPath } from "../../redact/values.ts";
import { SUDO_RULE } from "../../sources/rights.ts";
import { compact, splitWords, unique } from "../../util/text.ts";
import type { Lines, ReadContext } from "../read-context.ts";

const OWN_STATUS = "/proc/self/status";

function ownGroupIds(status: string): string[] {
  return compact([effectiveId(findValue(status, "Gid")), ...splitWords(findValue(status, "Groups") ?? "")]);
}

/** The names that /etc/group or /etc/passwd gives to some ids. */
function namesOf(ids: readonly (string | undefined)[], table = ""): string[] {
  return table.split("\n").flatMap((line) => {
    const [name, , id] = line.split(":");
    return name && id !== undefined && ids.includes(id) ? name : [];
  });
}

export function readGroups({ files }: ReadContext, { paths: [table = ""] }: SourceSpec): Lines {
  const status = files.read(OWN_STATUS).value;
  if (status === undefined) return undefined;
  return namesOf(ownGroupIds(status), files.read(table).value).filter((name) =>
    probes.access.privilegedGroups.includes(name),
  );
}

export function readSudo({ files }: ReadContext, { paths }: SourceSpec): Lines {
  const read = (path: string): string => files.read(path).value ?? "";
  const status = read(OWN_STATUS);
  const [uid, groups] = [effectiveUid(status), ownGroupIds(status)];
  if (uid === "0") return [];
  // In a folder, sudo passes over a name with a dot or a final tilde.
  const filesAt = (pattern: string): string[] =>
    (files.expand(pattern).value ?? []).filter((path) => path === pattern || !/\.[^/]*$|~$/.test(path));
  const found = unique(paths.flatMap(filesAt));
  const texts: string[] = [];
  for (const path of found) {
    const text = files.read(path).value ?? "";
    texts.push(text);
    const included = includedBy(text).flatMap((pattern) => filesAt(posix.resolve(posix.dirname(path), pattern)));
    found.push(...unique(included).filter((each) => !found.includes(each)));
  }
  const own = [`#${uid}`, ...namesOf([uid], read("/etc/passwd"))];
  const ofGroups = [...groups.map((gid) => `#${gid}`), ...namesOf(groups, read("/etc/group"))].map(
    (name) => `%${name}`,
  );
  const names = withAliases([...own, ...ofGroups], texts.join("\n"));
  return found.flatMap((path, i) =>
    sudoRights(texts[i] ?? "", names).map(({ command, needsPassword }) =>
      SUDO_RULE.format({
        path: redactPath(path),
        command: redactPath(command),
        password: needsPassword ? "yes" : "no",
      }),
    ),
  );
}
