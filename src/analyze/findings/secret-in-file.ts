import type { SecretInFile } from "../../sources/secrets.ts";
import { type FindingRule, hit } from "./shared/rule.ts";

function describeSecret({ kind, lifetime }: SecretInFile): string {
  return kind ? `It has the form of a ${lifetime} ${kind}` : "Its name and value look like a secret's";
}

export default {
  title: "A secret is in a readable settings file",
  about: "Any command can read it there, and it is easily copied along with the settings.",
  remedy: "Keep it outside the box, or in a file that only root can read, and rotate it.",
  order: 210,
  needs: ["secrets"],
  isAboutReach: true,
  severity: ({ facts }) => (facts.secrets.some(({ lifetime }) => lifetime === "long-lived") ? "high" : "medium"),
  highestSeverity: "high",
  find: ({ facts }) =>
    facts.secrets.map((secret) => {
      const location = `${secret.path}:${secret.name ?? secret.kind}`;
      // A waiver for a short-lived token must not also cover a permanent key that replaces it.
      const subject = secret.lifetime === "long-lived" ? `${location}:long-lived` : location;
      return hit(describeSecret(secret), "secrets", location, [subject]);
    }),
} satisfies FindingRule;
