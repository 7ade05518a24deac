import { visible } from "../report/render/escape.ts";
import { STDERR, writeAll } from "./descriptors.ts";

export function printMessage(message: string): void {
  try {
    writeAll(STDERR, `guestscope: ${visible(message)}\n`);
  } catch {
    // With standard error closed there is no one to tell.
  }
}
