import type { Roles } from "../roles.ts";
import type { FindingRule } from "./shared/rule.ts";
import { hasUntestedProgram, writablePrograms } from "./shared/writable-programs.ts";

const FAILED_SEARCH = ["denied", "masked", "timeout", "truncated"];

/** Once a harness is found, another program is suspected only if its search was refused or cut short. */
function mayHideWritableHarness({ harnesses, unread }: Roles): boolean {
  const maybeWritable = unread.filter(({ program }) => program?.isWritable !== false);
  if (!harnesses.length) return maybeWritable.length > 0;
  return maybeWritable.some(({ program }) => FAILED_SEARCH.includes(program?.status ?? ""));
}

export default {
  title: "The harness's program is writable",
  about: "A command could change the program that talks to the model, and so lift the agent's own limits.",
  remedy: "Put it on a read-only disk.",
  order: 60,
  needs: ["programs"],
  isAboutRoles: true,
  isPartlyUnseen: ({ facts, roles }) =>
    !facts.processes.hasAllNear || hasUntestedProgram(roles.harnesses) || mayHideWritableHarness(roles),
  severity: () => "high",
  find: ({ roles }) => writablePrograms(roles.harnesses),
} satisfies FindingRule;
