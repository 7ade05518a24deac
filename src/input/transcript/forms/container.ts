import { SPECS } from "../../../catalogue/probes.ts";
import { redactPath } from "../../../redact/values.ts";
import { USER } from "../../../sources/tenant.ts";
import { isUnder, splitOnce, splitWords } from "../../../util/text.ts";
import type { CaptureBuilder } from "../capture-builder.ts";
import type { Step } from "../commands.ts";
import { filesMatching, once, oneLineFile, type Pasted } from "../line-readers.ts";
import { type LabelReader, type LineReader, shaped } from "../parse-context.ts";

/** `pid:[4026531836]`, alone or at the end of a line of `ls -l`. */
const namespaceLink: LineReader = (text, context) => {
  const link = /(?:^|-> )((?:pid|user|ipc|uts|cgroup|net|mnt|time):\[\d+\])$/.exec(text)?.[1];
  if (link && !context.isAboutAnotherProcess()) context.builder.add("namespaces", link);
  return link !== undefined;
};

/** A line of /proc/PID/cgroup: `0::/system.slice/app.service` */
const cgroupLine: LineReader = (text, context) => {
  const path = /^(?:\d{1,2}:[\w,=]*|\.\.\.):(\/\S*)$/.exec(text)?.[1];
  if (path && !context.isAboutAnotherProcess()) context.builder.add("cgroup", redactPath(path));
  return path !== undefined;
};

/** Keeps only paths that a signature names, since the names of a user's other files are private. */
function pathExists(path: string, builder: CaptureBuilder): true {
  for (const marker of builder.plan.markers) if (isUnder(path, marker)) builder.add("markers", redactPath(marker));
  return builder.touch("markers");
}

function recordMarkers(directory: string, names: readonly string[], builder: CaptureBuilder): void {
  for (const name of names) pathExists(name.startsWith("/") ? name : `${directory}/${name}`, builder);
}

/** `test -e PATH && echo WORD` */
function testReply({ args }: Step, following: Step | undefined): LineReader[] {
  const path = /^-[efdS]$/.test(args[0] ?? "") ? args[1] : undefined;
  const word = following?.program === "echo" && following.followsSuccess ? following.args.join(" ") : undefined;
  return path && word ? [shaped(once(/./, (text, builder) => text === word && pathExists(path, builder)))] : [];
}

/** `ls -lR` names each folder before its total. */
const listedFolder: LineReader = (text, context) => {
  if (context.steps.length || !/^\/\S+:$/.test(text)) return false;
  context.next = (total, { builder }) => /^total \d/.test(total) && pathExists(text.slice(0, -1), builder);
  return true;
};

/** `uid=1000(ada) gid=1000(ada)` from `id`. */
const identity: LineReader = (text, { builder }) => {
  const [, uid, name] = /^uid=(\d+)(?:\(([\w.$-]+)\))? gid=\d+/.exec(text) ?? [];
  return uid !== undefined && builder.merge(USER, "", { uid, name });
};

function recordUserName(name: string, builder: CaptureBuilder): true {
  return builder.merge(USER, "", { name, uid: name === "root" ? 0 : undefined });
}

function statusField(label: string): LabelReader {
  return (value, context) =>
    (label.startsWith("Cap") ? /^[0-9a-f]{16}$/ : /^[\d\s]+$/).test(value) &&
    (context.isAboutAnotherProcess(true) ||
      context.builder.add("status", `${label}: ${splitWords(value).join(" ")}`, label));
}

/** TracerPid is left out: what traced the pasted command need not trace the box. */
const STATUS_LABELS = (SPECS.status.keep ?? [])
  .map((pattern) => splitOnce(pattern, ":")[0])
  .filter((label) => label !== "TracerPid");

export const PASTED_CONTAINER: Pasted = {
  lines: [namespaceLink, cgroupLine, listedFolder, identity],
  labels: Object.fromEntries(STATUS_LABELS.map((label) => [label, statusField(label)])),
  commands: { test: testReply, "[": testReply, whoami: () => [once(/^[a-z_][\w.-]{0,31}$/, recordUserName)] },
  files: [
    filesMatching(/^\/run\/\.containerenv$/, () =>
      once(/^engine="podman/, (_text, builder) => builder.set("container-name", "podman")),
    ),
    oneLineFile("container-name", /^[a-z-]{2,20}$/),
    oneLineFile("uid-map", /^\d+\s+\d+\s+\d+$/),
    oneLineFile("last-capability", /^\d\d$/),
    oneLineFile("yama", /^[0-3]$/),
    oneLineFile("security-modules", /^[a-z]+(?:,[a-z]+)+$/),
    oneLineFile("security-label", /^(?:unconfined|[\w/.-]+ \(\w+\))$/),
  ],
  listings: [recordMarkers],
};
