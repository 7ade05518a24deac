import type { Sources } from "../model/sources.ts";
import { splitOnce } from "../util/text.ts";
import { parseSize } from "../util/units.ts";

/** /proc/meminfo: `MemTotal: 8142336 kB` */
export function memoryBytes(sources: Sources): number | undefined {
  return parseSize(splitOnce(sources.first("memory") ?? "", ":")[1]?.trim() ?? "");
}
