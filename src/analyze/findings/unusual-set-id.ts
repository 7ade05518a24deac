import { probes } from "../../catalogue/probes.ts";
import { describeOwner, isDistributionProgram, isWorldWritable, privilegedProgramSeverity } from "./shared/rights.ts";
import { type FindingRule, hit } from "./shared/rule.ts";

export default {
  title: "An unusual setuid or setgid program is on the PATH",
  about: "It runs with rights that its caller lacks, and distributions do not ship it that way.",
  remedy: "Clear the bit, or mount its disk with nosuid.",
  order: 180,
  needs: ["set-id"],
  isAboutReach: true,
  severity: privilegedProgramSeverity,
  find: ({ facts }) =>
    facts.access.setIdPrograms
      .filter((file) => !isDistributionProgram(file.path, probes.access.usualSetId) || isWorldWritable(file))
      .map((file) =>
        hit(`It runs with its owner's or its group's rights (${describeOwner(file)})`, "set-id", file.path),
      ),
} satisfies FindingRule;
