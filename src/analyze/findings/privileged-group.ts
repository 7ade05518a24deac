import { isRoot } from "./shared/rights.ts";
import { type FindingRule, hit } from "./shared/rule.ts";

export default {
  title: "The user is in a privileged group",
  about: "Its members can become root, or read the disks or the password hashes.",
  remedy: "Take the tenant out of the group.",
  order: 140,
  needs: ["groups"],
  severity: ({ facts }) => (facts.access.privilegedGroups.every((name) => name === "root") ? "medium" : "high"),
  highestSeverity: "high",
  find: (context) =>
    isRoot(context)
      ? []
      : context.facts.access.privilegedGroups.map((name) => hit("You are in this group", "groups", name)),
} satisfies FindingRule;
