import { redactPath } from "../../../redact/values.ts";
import { oneLineFile, type PastedBySource } from "../line-readers.ts";
import type { LineReader } from "../parse-context.ts";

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

export const NAMESPACES_FORMS: PastedBySource = {
  namespaces: { lines: [namespaceLink] },
  "uid-map": { file: oneLineFile("uid-map", /^\d+\s+\d+\s+\d+$/) },
  cgroup: { lines: [cgroupLine] },
};
