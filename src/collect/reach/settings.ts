import { probes } from "../../catalogue/probes.ts";
import { redactPath, redactValue } from "../../redact/values.ts";
import { KERNEL_SETTING } from "../../sources/reach.ts";
import { globAny } from "../../util/glob.ts";
import { splitWords } from "../../util/text.ts";
import type { Files } from "../files.ts";
import type { Lines, ReadContext } from "../read-context.ts";

const TOP = "/proc/sys";
const MAX_VALUE_BYTES = 1024;
const OWNER_WRITES = 0o200;
const ANYONE_READS = 0o004;

/** Most values are numbers. A few are commands, as in `|/usr/lib/systemd/systemd-coredump %P %u`. */
function redactSetting(text: string): string {
  const [first = "", ...rest] = splitWords(text);
  const isPlain = (word: string): boolean => /^(?:[\d,x-]+|%\w)$/.test(word);
  return [first, ...rest].map((word) => (isPlain(word) ? word : redactValue(word))).join(" ");
}

function settingsIn(folder: string, files: Files): string[] {
  return (files.list(folder).value ?? []).flatMap((entry) => {
    const path = `${folder}/${entry}`;
    const name = path.slice(TOP.length + 1).replaceAll("/", ".");
    const stats = globAny(probes.reach.unsettledSettings, name) ? undefined : files.stat(path, false).value;
    if (stats?.isDirectory()) return settingsIn(path, files);
    // A counter cannot be written. What only root may read is a key, or does something when it is read.
    if (!stats?.isFile() || !(stats.mode & OWNER_WRITES) || !(stats.mode & ANYONE_READS)) return [];
    const { value } = files.ignoring("any", "a setting that was lost shows as lost").readAt(path, 0, MAX_VALUE_BYTES);
    if (!value) return [];
    const writable = files.may(path, "write") === "yes" ? "yes" : undefined;
    return KERNEL_SETTING.format({ name: redactPath(name), value: redactSetting(value.toString()), writable });
  });
}

export function readKernelSettings({ files }: ReadContext): Lines {
  const settings = settingsIn(TOP, files);
  return settings.length ? settings : undefined;
}
