import { SPECS } from "../../../catalogue/generated/source-specs.ts";
import { USER } from "../../../sources/tenant.ts";
import { splitOnce, splitWords } from "../../../util/text.ts";
import { type LabelReader, once, oneLineFile, type PastedBySource } from "../line-readers.ts";
import type { LineReader } from "../parse-context.ts";

/** `uid=1000(ada) gid=1000(ada)` from `id`. */
const identity: LineReader = (text, { builder }) => {
  const [, uid, name] = /^uid=(\d+)(?:\(([\w.$-]+)\))? gid=\d+/.exec(text) ?? [];
  if (uid) builder.merge(USER, "", { uid, name });
  return uid !== undefined;
};

function whoami(): LineReader[] {
  return [
    once(/^[a-z_][\w.-]{0,31}$/, (name, builder) =>
      builder.merge(USER, "", { name, uid: name === "root" ? 0 : undefined }),
    ),
  ];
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

export const TENANT_FORMS: PastedBySource = {
  status: { labels: Object.fromEntries(STATUS_LABELS.map((label) => [label, statusField(label)])) },
  user: { lines: [identity], commands: { whoami } },
  "last-capability": { file: oneLineFile("last-capability", /^\d\d$/) },
  yama: { file: oneLineFile("yama", /^[0-3]$/) },
  "security-modules": { file: oneLineFile("security-modules", /^[a-z]+(?:,[a-z]+)+$/) },
  "security-label": { file: oneLineFile("security-label", /^(?:unconfined|[\w/.-]+ \(\w+\))$/) },
};
