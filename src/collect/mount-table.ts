import { parseMountinfoLine, type RawMount } from "../formats/mountinfo.ts";
import type { Files } from "./files.ts";

const MAX_TABLE_BYTES = 16 * 1024 * 1024;

export function readMountTable({ files }: { files: Files }): RawMount[] {
  const lines = files.read("/proc/self/mountinfo", MAX_TABLE_BYTES).value?.split("\n") ?? [];
  return lines.flatMap((line) => parseMountinfoLine(line) ?? []);
}
