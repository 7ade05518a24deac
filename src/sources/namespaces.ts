import { type SourceId, SPECS } from "../catalogue/probes.ts";
import type { Sources } from "../model/records.ts";
import { redactPath } from "../redact/values.ts";
import { splitWords, toNumber, unique } from "../util/text.ts";
import type { SourceModules } from "./shared/module.ts";
import { containsAny, excerpt, type Show, showStoredLines } from "./shared/shown.ts";

export interface NamespaceFacts {
  namespaces: Record<string, "initial" | "child">;
  /** The uid that root maps to outside the user namespace, if it is not 0. */
  rootOutside?: number;
  cgroups: string[];
}

/** From include/linux/proc_ns.h. Namespaces made later are numbered from the next value up. */
const INITIAL_NAMESPACES: Record<string, number> = {
  ipc: 4026531839,
  uts: 4026531838,
  user: 4026531837,
  pid: 4026531836,
  cgroup: 4026531835,
};
const FIRST_DYNAMIC_NAMESPACE = 4026531840;

function namespaceKinds(links: readonly string[]): NamespaceFacts["namespaces"] {
  const kinds: NamespaceFacts["namespaces"] = {};
  for (const link of links) {
    // pid:[4026531836]
    const [, name = "", inode] = /^(ipc|uts|user|pid|cgroup):\[(\d+)\]$/.exec(link) ?? [];
    // gVisor makes up its numbers, which pass neither test.
    if (Number(inode) === INITIAL_NAMESPACES[name]) kinds[name] = "initial";
    else if (Number(inode) >= FIRST_DYNAMIC_NAMESPACE) kinds[name] = "child";
  }
  return kinds;
}

/** /proc/PID/cgroup: `0::/system.slice/app.service` */
function cgroupPaths(lines: string[]): string[] {
  return unique(lines.map((line) => redactPath(line.split(":").slice(2).join(":"))));
}

export function namespaceFacts(sources: Sources): NamespaceFacts {
  const rootMapping = sources
    .lines("uid-map")
    .map(splitWords)
    .find(([inside, outside]) => inside === "0" && outside !== "0");
  return {
    namespaces: namespaceKinds(sources.lines("namespaces")),
    rootOutside: toNumber(rootMapping?.[1]),
    cgroups: [...sources.lines("cgroup"), ...sources.lines("pid1-cgroup")],
  };
}

function showCgroup(id: SourceId): Show {
  return ({ sources, quoted }) => {
    const lines = sources.lines(id).map((path) => `...:${path}`);
    return [{ command: `cat ${SPECS[id].paths[0]}`, lines: excerpt(lines, containsAny(quoted), false) }];
  };
}

export default {
  namespaces: {
    lines: "plain",
    show: ({ sources }) => [
      {
        command: "readlink /proc/self/ns/pid",
        lines: sources.lines("namespaces").filter((link) => link.startsWith("pid:")),
      },
    ],
  },
  cgroup: { lines: "cgroup", filter: cgroupPaths, show: showCgroup("cgroup") },
  "pid1-cgroup": { lines: "cgroup", filter: cgroupPaths, show: showCgroup("pid1-cgroup") },
  "container-name": {
    lines: "label",
    show: showStoredLines(
      "container-name",
      "cat /run/host/container-manager /run/systemd/container 2>/dev/null | head -1",
    ),
  },
  "uid-map": { lines: "plain" },
} satisfies SourceModules;
