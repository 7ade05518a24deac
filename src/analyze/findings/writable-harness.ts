import type { FindingRule } from "./shared/rule.ts";
import { hasUntestedProgram, writablePrograms } from "./shared/writable-programs.ts";

export default {
  title: "The tenant can write the harness's program",
  about: "The tenant could change the program that talks to the model. Only its permissions were tested.",
  remedy: "Put it on a read-only disk.",
  order: 60,
  needs: ["programs"],
  isAboutRoles: true,
  isPartlyUnseen: ({ facts, roles }) =>
    !facts.processes.hasAllNear ||
    hasUntestedProgram(roles.harnesses) ||
    // Beside a harness that was found, a second is looked for only in what could not be read at all.
    roles.unread.some(
      ({ program }) =>
        program?.isWritable !== false &&
        (!roles.harnesses.length || ["denied", "masked", "timeout", "truncated"].includes(program?.status ?? "")),
    ),
  severity: () => "high",
  find: ({ roles }) => writablePrograms(roles.harnesses),
} satisfies FindingRule;
