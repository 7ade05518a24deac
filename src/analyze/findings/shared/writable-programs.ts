import { describeProcess, isCustom } from "../../../sources/processes.ts";
import type { RoleHolder } from "../../roles.ts";
import { type Hit, hit } from "./rule.ts";

export function writablePrograms(holders: readonly RoleHolder[]): Hit[] {
  return holders
    .filter(({ process }) => isCustom(process) && process.program?.isWritable)
    .map(({ process }) =>
      hit(`You may write the program of ${describeProcess(process)}`, "programs", process.program?.path),
    );
}

/** Whether any of their programs was not tested for write access. */
export function hasUntestedProgram(holders: readonly RoleHolder[]): boolean {
  return holders.some(({ process }) => isCustom(process) && process.program?.isWritable === undefined);
}
