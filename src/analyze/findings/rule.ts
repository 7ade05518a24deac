import type { SourceId } from "../../catalogue/generated/source-ids.ts";
import type { Facts } from "../../sources/facts.ts";
import { present } from "../../util/text.ts";
import { observed } from "../evidence.ts";
import type { Reason } from "../reasons.ts";
import type { Roles } from "../roles.ts";
import type { Evidence, Severity } from "../types.ts";

/** `shared`: a container on a kernel that others may use. `nested`: a container in a kernel of the tenant's own. */
export type Kernel = "shared" | "nested" | "own";

export interface Circumstances {
  facts: Facts;
  roles: Roles;
  kernel: Kernel;
  hasHarness: boolean;
}

/** One piece of evidence, and what a waiver would call it: a path, a port, a flag. Never a PID. */
export interface Hit {
  evidence: Evidence<Reason>;
  subjects: string[];
}

export function hit(says: Reason, source: SourceId, saw: string | undefined, subjects = present([saw])): Hit {
  return { evidence: observed(says, source, saw), subjects };
}

/** When a finding is raised. report/findings.ts has its words. */
export interface Rule {
  /** The sources that must have been read for silence to mean that there is nothing to find. */
  needs: SourceId[];
  /** It asks only what the tenant can reach, so a folder that is closed to the tenant hides nothing from it. */
  isAboutReach?: boolean;
  /** It is about the operator or harness, who may have gone unrecognised. */
  isAboutRoles?: boolean;
  /** Whether something else that it rests on was not seen. */
  isBlind?: (circumstances: Circumstances) => boolean;
  severity: (circumstances: Circumstances) => Severity;
  /** For a rule whose severity depends on what it finds: the highest that it could be. */
  worst?: Severity;
  find: (circumstances: Circumstances) => Hit[];
}
