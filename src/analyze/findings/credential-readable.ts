import { describeOwner } from "./shared/rights.ts";
import { type FindingRule, hit } from "./shared/rule.ts";

export default {
  title: "A credential file is open to the tenant",
  about:
    "Whatever runs as the tenant, a prompt-injected agent included, can read it. Only its permissions were tested.",
  remedy: "Keep it outside the box and add it at the gateway, or make it short-lived and narrow.",
  order: 30,
  needs: ["credentials"],
  isAboutReach: true,
  isPartlyUnseen: ({ facts }) => facts.credentialFiles.some(({ isReadable }) => isReadable === undefined),
  severity: () => "medium",
  find: ({ facts }) =>
    facts.credentialFiles
      .filter(({ isReadable }) => isReadable)
      .map((file) => hit(`We may read it (${describeOwner(file)})`, "credentials", file.path)),
} satisfies FindingRule;
