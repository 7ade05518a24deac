import { probes } from "../../catalogue/generated/probes.ts";
import { type FindingRule, hit } from "./shared/rule.ts";

export default {
  title: "The tenant is not root, but holds a capability that leads there",
  about: "With it the tenant can change its user, or read or write root's files.",
  remedy: "Start the tenant with no effective or ambient capabilities.",
  order: 150,
  needs: ["status"],
  isPartlyUnseen: ({ facts }) => !facts.tenant.capabilities,
  severity: () => "high",
  find({ facts: { tenant } }) {
    // In a user namespace they hold only there.
    const isTelling = tenant.uid && tenant.namespaces.user !== "child";
    const held = probes.access.privilegedCapabilities.filter(
      (name) => isTelling && tenant.capabilities?.includes(name),
    );
    return held.length ? [hit("These are in effect", "status", held.join(" "), held)] : [];
  },
} satisfies FindingRule;
