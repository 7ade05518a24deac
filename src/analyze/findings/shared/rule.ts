import type { SourceId } from "../../../catalogue/generated/source-ids.ts";
import type { Facts } from "../../../sources/facts.ts";
import { compact } from "../../../util/text.ts";
import { observed } from "../../evidence.ts";
import type { Roles } from "../../roles.ts";
import type { Evidence, Severity } from "../../types.ts";

/** Whose kernel the tenant is on. */
export type KernelSharing =
  /** The tenant is in a container, on a kernel that other tenants may use. */
  | "shared"
  /** The tenant is in a container, inside a microVM of its own. */
  | "nested"
  /** The tenant has the whole kernel, as in a plain VM or under gVisor. */
  | "own";

/** What a finding is judged from. */
export interface RuleContext {
  facts: Facts;
  roles: Roles;
  kernel: KernelSharing;
  /** Use this, not `roles.harnesses`: it is also true in the worst case, where a harness may have gone unseen. */
  hasHarness: boolean;
}

/** One thing that a finding is raised for. */
export interface Hit {
  evidence: Evidence;
  /** What a policy's waiver calls it: a path, a port or a flag. Never a PID, which changes at each boot. */
  subjects: string[];
}

/** `says` is a sentence without its full stop. `saw` is the collected text that it is about, and the default subject. */
export function hit(says: string, source: SourceId, saw: string | undefined, subjects = compact([saw])): Hit {
  return { evidence: observed(says, source, saw), subjects };
}

/** The default export of a file in findings/. The file's name is the finding's id. */
export interface FindingRule {
  /** What is wrong, as a heading. */
  title: string;
  /** Why it matters, for `guestscope explain`. */
  about: string;
  remedy: string;
  /** Among findings of one severity, the lower number is listed first. */
  order: number;
  /** The sources that it rests on. Unless all are complete, it is listed as unchecked, and `check` cannot pass. */
  needs: SourceId[];
  /** It is about files that the tenant can get to, so a folder that is closed to the tenant leaves nothing unchecked. */
  isAboutReach?: boolean;
  /** It is about the operator or the harness, so it is unchecked where one of them could have gone unrecognised. */
  isAboutRoles?: boolean;
  /** Whether a fact that it rests on is missing, even though its sources are complete. */
  isPartlyUnseen?: (context: RuleContext) => boolean;
  severity: (context: RuleContext) => Severity;
  /** Where the severity depends on what is found: the highest that an unchecked finding could have. */
  highestSeverity?: Severity;
  find: (context: RuleContext) => Hit[];
}
