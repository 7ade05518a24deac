import { type FindingRule, hit } from "./shared/rule.ts";

const DANGEROUS_CAPABILITIES = [
  "SYS_ADMIN",
  "SYS_MODULE",
  "SYS_RAWIO",
  "SYS_PTRACE",
  "SYS_BOOT",
  "DAC_READ_SEARCH",
  "NET_ADMIN",
  "BPF",
].map((name) => `CAP_${name}`);

export default {
  title: "Commands run with dangerous capabilities",
  about: "On a shared kernel they reach beyond the container. In a VM or a user namespace they hold only there.",
  remedy: "Drop them from the bounding set, or give each tenant its own kernel.",
  order: 110,
  needs: ["status"],
  isPartlyUnseen: ({ facts }) => !facts.tenant.capabilities,
  severity: ({ facts, kernel }) => {
    if (kernel === "own") return "info";
    if (kernel === "nested") return "low";
    return facts.tenant.namespaces.user === "child" ? "medium" : "high";
  },
  find: ({ facts }) => {
    const effective = DANGEROUS_CAPABILITIES.filter((name) => facts.tenant.capabilities?.includes(name));
    return effective.length ? [hit("These are in effect", "status", effective.join(" "), effective)] : [];
  },
} satisfies FindingRule;
