import { isatty } from "node:tty";
import type { Paint } from "../report/render/text.ts";
import { STDOUT } from "./descriptors.ts";
import type { OutputOptions } from "./output-format.ts";

/** Undefined if the output should have no colour. chalk detects the terminal's colour depth, but ignores NO_COLOR. */
export async function paintFor({ output }: OutputOptions): Promise<Paint | undefined> {
  const { NO_COLOR, FORCE_COLOR } = process.env;
  if (output || NO_COLOR || !(isatty(STDOUT) || FORCE_COLOR !== undefined)) return undefined;
  return (await import("./colours.ts")).paint;
}
