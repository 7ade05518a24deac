import type { RawMount } from "../formats/mountinfo.ts";
import { parseMountinfoLine } from "../formats/mountinfo.ts";
import type { Files } from "./files.ts";

const TABLE_BYTES = 16 * 1024 * 1024;

export function readMountTable({ files }: { files: Files }): RawMount[] {
  const lines = files.read("/proc/self/mountinfo", TABLE_BYTES).value?.split("\n") ?? [];
  return lines.flatMap((line) => parseMountinfoLine(line) ?? []);
}
