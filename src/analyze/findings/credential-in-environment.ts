import { type FindingRule, hit } from "./shared/rule.ts";

export default {
  title: "A credential is in the environment",
  about: "Every command inherits the environment, so any of them could send the value out.",
  remedy: "Add it at the gateway, and give the tenant a placeholder.",
  order: 50,
  needs: ["environment"],
  severity: () => "low",
  find: ({ facts }) => facts.credentialVariables.map((name) => hit("It is set", "environment", name)),
} satisfies FindingRule;
