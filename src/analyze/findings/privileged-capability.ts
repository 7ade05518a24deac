import { probes } from "../../catalogue/probes.ts";
import { type FindingRule, hit } from "./shared/rule.ts";

export default {
  title: "An ordinary user holds a capability that leads to root",
  about: "It lets a command change its user, or read or write root's files.",
  remedy: "Start the tenant with no effective or ambient capabilities.",
  order: 150,
  needs: ["status"],
  isPartlyUnseen: ({ facts }) => !facts.tenant.capabilities,
  severity: () => "high",
  find({ facts: { tenant } }) {
    // Root is expected to have them, and in a user namespace they apply only to that namespace.
    if (!tenant.uid || tenant.namespaces.user === "child") return [];
    const effective = probes.access.privilegedCapabilities.filter((name) => tenant.capabilities?.includes(name));
    return effective.length ? [hit("These are in effect", "status", effective.join(" "), effective)] : [];
  },
} satisfies FindingRule;
