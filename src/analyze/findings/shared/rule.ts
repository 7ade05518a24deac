import type { SourceId } from "../../../catalogue/probes.ts";
import type { Facts } from "../../../sources/facts.ts";
import { compact } from "../../../util/text.ts";
import { observed } from "../../evidence.ts";
import type { Roles } from "../../roles.ts";
import type { Evidence, Severity } from "../../types.ts";

/** Whether the tenant, which is the user that ran the scan, shares its kernel with other tenants. */
export type KernelSharing =
  /** The tenant is in a container, on a kernel that other tenants may use. */
  | "shared"
  /** The tenant is in a container, inside a microVM of its own. */
  | "nested"
  /** The tenant has the whole kernel, as in a plain VM or under gVisor. */
  | "own";

/** The input of a rule. */
export interface RuleContext {
  facts: Facts;
  /** The processes that were recognised as the operator's control agents, or as harnesses. */
  roles: Roles;
  kernel: KernelSharing;
  /** Prefer this to `roles.harnesses`: when findings.ts tries the worst case, it is true if one could have been missed. */
  hasHarness: boolean;
}

/** One instance of a finding, such as a single writable file. */
export interface Hit {
  evidence: Evidence;
  /** The names that a policy's waiver can match: a path, a port or a flag. Never a PID, which changes at each boot. */
  subjects: string[];
}

/**
 * Makes a hit, as in `hit("You may read it", "credentials", "/root/.netrc")`. `says` is a sentence without its full
 * stop. `saw` is the collected text that it is about, and is also the subject unless `subjects` is given.
 */
export function hit(says: string, source: SourceId, saw: string | undefined, subjects = compact([saw])): Hit {
  return { evidence: observed(says, source, saw), subjects };
}

/** The default export of a file in findings/. The file's name is the finding's id. */
export interface FindingRule {
  /** What is wrong, as a sentence without its full stop. */
  title: string;
  /** Why it matters, in a sentence or two. A post prints it after the title. */
  about: string;
  /** How to fix it, in the imperative. */
  remedy: string;
  /** Among findings of one severity, the lower number is listed first. */
  order: number;
  /** The sources that the rule reads. If one is incomplete, the finding counts as unchecked, never as ruled out. */
  needs: SourceId[];
  /** Set if only files that the tenant can reach matter. A folder that it cannot open then counts as checked. */
  isAboutReach?: boolean;
  /** Set if the rule reads `roles`. It is then unchecked if a refused source could hide an operator or a harness. */
  isAboutRoles?: boolean;
  /** Returns true if a fact that the rule needs is missing, even though its sources are complete. */
  isPartlyUnseen?: (context: RuleContext) => boolean;
  /** Also called when nothing was found, to rank a finding that is unchecked. */
  severity: (context: RuleContext) => Severity;
  /** Set if `severity` depends on the hits: the highest that it can return, which applies when some may be unseen. */
  highestSeverity?: Severity;
  /** Returns a hit for each instance, or none if the finding does not apply. */
  find: (context: RuleContext) => Hit[];
}
