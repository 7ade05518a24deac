import type { SudoRule } from "../../sources/rights.ts";
import { type FindingRule, hit } from "./shared/rule.ts";

function describeRule({ command, needsPassword }: SudoRule): string {
  return `It lets you run ${command === "ALL" ? "anything" : command}, ${needsPassword ? "with" : "without"} a password`;
}

export default {
  title: "A sudo rule covers the user",
  about: "It lets commands run as another user.",
  remedy: "Remove the rule, or set NoNewPrivs for the tenant.",
  order: 170,
  needs: ["sudo"],
  severity: ({ facts }) => (facts.access.sudoRules.every(({ needsPassword }) => needsPassword) ? "medium" : "high"),
  highestSeverity: "high",
  find: ({ facts }) =>
    facts.access.sudoRules.map((rule) => {
      const subject = `${rule.path}:${rule.command}${rule.needsPassword ? "" : ":NOPASSWD"}`;
      return hit(describeRule(rule), "sudo", rule.path, [subject]);
    }),
} satisfies FindingRule;
