import { posix } from "node:path";
import { RecordType } from "../capture/records.ts";
import type { Sources } from "../capture/sources.ts";
import { awkCall } from "../collect/shell/awk-text.ts";
import type { SudoRule } from "../facts/types.ts";
import { effectiveId, effectiveUid, findValue } from "../formats/proc-status.ts";
import { includedBy, sudoRights, withAliases } from "../formats/sudoers.ts";
import { probes } from "../generated/probes.ts";
import { redactPath } from "../redact/values.ts";
import { present, splitWords, unique } from "../util/text.ts";
import type { Reader, SourceModules } from "./shared/module.ts";
import { shownModes } from "./shared/shown.ts";
import { statReader, statRecord } from "./shared/stat-reader.ts";

const SUDO_RULE = new RecordType("sudo", ["path", "command", "password"]);
export const DEVICE = statRecord("devices");

const OWN_STATUS = "/proc/self/status";

function ownGroupIds(status: string): string[] {
  return present([effectiveId(findValue(status, "Gid")), ...splitWords(findValue(status, "Groups") ?? "")]);
}

/** The names that /etc/group or /etc/passwd gives to some ids. */
function namesOf(ids: readonly (string | undefined)[], table = ""): string[] {
  return table.split("\n").flatMap((line) => {
    const [name, , id] = line.split(":");
    return name && id !== undefined && ids.includes(id) ? name : [];
  });
}

const groupReader: Reader = {
  reads: ({ paths }) => [...paths, OWN_STATUS],
  read({ files }, { paths: [table = ""] }) {
    const status = files.read(OWN_STATUS).value;
    if (status === undefined) return undefined;
    return namesOf(ownGroupIds(status), files.read(table).value).filter((name) =>
      probes.access.privilegedGroups.includes(name),
    );
  },
  awk: ({ paths }) => awkCall("read_groups", paths),
  isBatched: true,
};

const sudoReader: Reader = {
  reads: ({ paths }) => [...paths, "the files that those include", "/etc/passwd", "/etc/group", OWN_STATUS],
  read({ files }, { paths }) {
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
  },
};

export function sudoFacts(sources: Sources): SudoRule[] {
  return sources
    .records(SUDO_RULE)
    .map(({ path = "?", command = "?", password }) => ({ path, command, needsPassword: password !== "no" }));
}

export default {
  groups: { reader: groupReader },
  sudo: { records: [SUDO_RULE], reader: sudoReader },
  devices: {
    records: [DEVICE],
    reader: statReader(DEVICE),
    show: ({ facts, quoted }) => [shownModes(facts.access.devices.filter(({ path }) => quoted.includes(path)))],
  },
} satisfies SourceModules;
