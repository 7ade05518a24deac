import { describeOwner } from "./shared/rights.ts";
import { type FindingRule, hit } from "./shared/rule.ts";

export default {
  title: "A credential file is readable",
  about: "An agent that is tricked by a prompt injection could send it out.",
  remedy: "Keep it outside the box and add it at the gateway, or make it short-lived and narrow.",
  order: 30,
  needs: ["credentials"],
  isAboutReach: true,
  isPartlyUnseen: ({ facts }) => facts.credentialFiles.some(({ isReadable }) => isReadable === undefined),
  severity: () => "medium",
  find: ({ facts }) =>
    facts.credentialFiles
      .filter(({ isReadable }) => isReadable)
      .map((file) => hit(`You may read it (${describeOwner(file)})`, "credentials", file.path)),
} satisfies FindingRule;
