import { describeOwner } from "./shared/rights.ts";
import { type FindingRule, hit } from "./shared/rule.ts";

export default {
  title: "A credential is long-lived",
  about: "It is a permanent key or a refresh token, so a copy would outlive the box.",
  remedy: "Mint a short-lived one for each boot.",
  order: 40,
  needs: ["credentials"],
  isAboutReach: true,
  isPartlyUnseen: ({ facts }) =>
    facts.credentialFiles.some(
      ({ isReadable, lifetime }) => isReadable !== false && (lifetime ?? "unknown") === "unknown",
    ),
  severity: () => "high",
  find: ({ facts }) =>
    facts.credentialFiles
      .filter(({ lifetime }) => lifetime === "long-lived")
      .map((file) => {
        const subjects = file.kinds?.map((kind) => `${file.path}:${kind}`);
        return hit(`It has a lasting form (${describeOwner(file)})`, "credentials", file.path, subjects);
      }),
} satisfies FindingRule;
