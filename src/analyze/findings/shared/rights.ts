import type { Facts } from "../../../sources/facts.ts";
import type { FileFacts } from "../../../sources/shared/file-facts.ts";
import { baseName } from "../../../util/text.ts";
import type { Severity } from "../../types.ts";
import type { RuleContext } from "./rule.ts";

/** /bin, /sbin, /lib, /lib64, /libexec and the like, and the same under /usr. */
const SYSTEM_FOLDER = /^(?:\/usr)?\/(?:s?bin|lib\w*)\//;

export function isRoot({ facts }: RuleContext): boolean {
  return facts.tenant.uid === 0;
}

export function isWorldWritable({ mode = "0" }: Pick<FileFacts, "mode">): boolean {
  return (Number.parseInt(mode, 8) & 0o002) !== 0;
}

/** Whether Landlock left the access to one of these unsettled. A scan opens no device or socket to settle it. */
export function hasUnopened({ access }: Facts, files: readonly FileFacts[]): boolean {
  const isUnsettled = ({ isReadable, isWritable }: FileFacts): boolean =>
    isReadable === undefined || isWritable === undefined;
  return access.landlock.signs.length > 0 && files.some(isUnsettled);
}

/** Whether the program has one of the names and is in a system folder. Elsewhere the name proves nothing. */
export function isDistributionProgram(path: string, names: readonly string[]): boolean {
  return SYSTEM_FOLDER.test(path) && names.includes(baseName(path));
}

/** Setuid and file capabilities give nothing to root or under NoNewPrivs, but other users could still use them. */
export function privilegedProgramSeverity(context: RuleContext): Severity {
  return isRoot(context) || context.facts.tenant.noNewPrivileges ? "medium" : "high";
}

export function describeOwner({ uid, mode }: Pick<FileFacts, "uid" | "mode">): string {
  return `owner ${uid}, mode ${mode}`;
}
