import { escapeInvisible } from "../report/render/escape.ts";
import { STDERR, writeAll } from "./descriptors.ts";

export function printMessage(message: string): void {
  try {
    writeAll(STDERR, `guestscope: ${escapeInvisible(message)}\n`);
  } catch {
    // Standard error is closed, so the failure cannot be reported anywhere.
  }
}
