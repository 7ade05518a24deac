import { existsSync } from "node:fs";
import { join } from "node:path";

/** Where the program is split into parts, the name of the one that starts it. The build sets it. */
declare const GUESTSCOPE_MAIN_PART: string;

/** Starts guestscope as its own helper process or thread. It is not part of the public interface. */
export const HELPER_FLAG = "--internal-helper";

/** The file that starts this program. There is none where the program came through a pipe. */
export function ownProgramFile(): string | undefined {
  const file = GUESTSCOPE_MAIN_PART ? join(__dirname, GUESTSCOPE_MAIN_PART) : __filename;
  return existsSync(file) ? file : undefined;
}
