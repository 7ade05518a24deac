import { splitWords } from "../util/text.ts";

/** The value of a line of /proc/PID/status, such as `Seccomp:<TAB>2`. If the key is repeated, the last one counts. */
export function statusField(text: string, key: string): string | undefined {
  const lines = `\n${text}\n`;
  const start = lines.lastIndexOf(`\n${key}:`);
  return start < 0 ? undefined : lines.slice(start + key.length + 2, lines.indexOf("\n", start + 1)).trim();
}

/** The effective id of a `Uid:` or `Gid:` value. */
export function effectiveId(value: string | undefined): string | undefined {
  const [real, effective] = splitWords(value ?? "");
  return effective ?? real;
}

export function effectiveUid(status: string): string | undefined {
  return effectiveId(statusField(status, "Uid"));
}
