import { splitWords } from "../util/text.ts";

/** /proc/PID/status, and any other list of `Key: value` lines. */
export function parseKeyValues(lines: readonly string[]): Map<string, string> {
  const values = new Map<string, string>();
  for (const line of lines) {
    const colon = line.indexOf(":");
    if (colon >= 0) values.set(line.slice(0, colon).trim(), line.slice(colon + 1).trim());
  }
  return values;
}

/** One value of such a list. */
export function findValue(text: string, key: string): string | undefined {
  const lines = `\n${text}\n`;
  const start = lines.indexOf(`\n${key}:`);
  return start < 0 ? undefined : lines.slice(start + key.length + 2, lines.indexOf("\n", start + 1)).trim();
}

/** The effective id of a `Uid:` or `Gid:` value. */
export function effectiveId(value: string | undefined): string | undefined {
  const [real, effective] = splitWords(value ?? "");
  return effective ?? real;
}
