import { RecordType, type Sources } from "../model/records.ts";
import type { SourceModules } from "./shared/module.ts";

const SIGNS = ["read-refused", "write-refused", "process-closed"] as const;
const RIVALS = ["security-module", "user-namespace", "privileges", "kernel"] as const;

/** A refusal that file modes, mounts and capabilities do not explain. */
export interface LandlockSign {
  /**
   * `read-refused` and `write-refused`: access(2) allows what a real open of `path` refuses. `process-closed`: a
   * process that we should be able to inspect is closed, as is every process outside a Landlock domain.
   */
  sign: (typeof SIGNS)[number];
  path: string;
  /**
   * Why something else could be the cause: a `security-module` may confine us, a `user-namespace` may lie between the
   * processes, NoNewPrivs is not seen to be set (`privileges`), or the `kernel` has no Landlock.
   */
  rival?: (typeof RIVALS)[number];
}

export interface Landlock {
  /** If there is any, nothing is called readable or writable that was not really opened. */
  signs: LandlockSign[];
  /** The scan was given --try-writes. */
  triedWrites: boolean;
}

/** `sign=read-refused path=/`, and `tried=yes` after --try-writes. */
export const LANDLOCK = new RecordType("landlock", { sign: "plain", path: "path", rival: "plain", tried: "plain" });

export function landlockFacts(sources: Sources): Landlock {
  const records = sources.records(LANDLOCK);
  const signs = records.flatMap(({ sign: stored, path = "?", rival }): LandlockSign | [] => {
    const sign = SIGNS.find((each) => each === stored);
    return sign ? { sign, path, rival: RIVALS.find((each) => each === rival) } : [];
  });
  return { signs, triedWrites: records.some(({ tried }) => tried === "yes") };
}

/** As signatures see it: `read-refused /`, or `unexplained /` if it need not be Landlock's doing. */
export function describeSign({ sign, path, rival }: LandlockSign): string {
  return `${rival ? "unexplained" : sign} ${path}`;
}

export default { landlock: { records: [LANDLOCK] } } satisfies SourceModules;
