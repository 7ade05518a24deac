import type { FileFacts } from "../../../sources/shared/file-facts.ts";
import { baseName } from "../../../util/text.ts";
import type { Severity } from "../../types.ts";
import type { RuleContext } from "./rule.ts";

export function isRoot({ facts }: RuleContext): boolean {
  return facts.tenant.uid === 0;
}

export function isOpenToAnyone({ mode = "0" }: Pick<FileFacts, "mode">): boolean {
  return (Number.parseInt(mode, 8) & 0o002) !== 0;
}

export function isPackaged(path: string, names: readonly string[]): boolean {
  return /^(?:\/usr)?\/(?:s?bin|lib\w*)\//.test(path) && names.includes(baseName(path));
}

/** A program's own rights are no gain to root, and NoNewPrivs withholds them. They still wait for any other user. */
export function programSeverity(context: RuleContext): Severity {
  return isRoot(context) || context.facts.tenant.noNewPrivileges ? "medium" : "high";
}

export function describeOwner({ uid, mode }: Pick<FileFacts, "uid" | "mode">): string {
  return `owner ${uid}, mode ${mode}`;
}
