import { compact, splitOnce } from "../util/text.ts";

/** /etc/os-release: `PRETTY_NAME="Debian GNU/Linux 12 (bookworm)"` */
export function parseDistribution(lines: readonly string[]): string | undefined {
  const values = new Map(lines.map((line) => splitOnce(line, "=")));
  const value = (key: string): string | undefined => values.get(key)?.replace(/^["']|["']$/g, "");
  return value("PRETTY_NAME") || compact([value("NAME"), value("VERSION_ID")]).join(" ") || undefined;
}
