import { probes } from "../../catalogue/probes.ts";
import { listOf } from "../../util/text.ts";
import { isDistributionProgram, privilegedProgramSeverity } from "./shared/rights.ts";
import { type FindingRule, hit } from "./shared/rule.ts";

export default {
  title: "A program on the PATH carries unusual capabilities",
  about: "Whoever runs it gets those of root's powers.",
  remedy: "Remove them with setcap -r.",
  order: 190,
  needs: ["file-capabilities"],
  isAboutReach: true,
  severity: privilegedProgramSeverity,
  find: ({ facts }) =>
    facts.access.capablePrograms
      .filter(
        ({ path, capabilities }) =>
          !isDistributionProgram(path, probes.access.usualCapable) &&
          !capabilities.every((name) => probes.access.harmlessCapabilities.includes(name)),
      )
      .map(({ path, capabilities }) => hit(`It carries ${listOf(capabilities)}`, "file-capabilities", path)),
} satisfies FindingRule;
