import { FINDINGS, type FindingId } from "../../analyze/findings.ts";
import type { Severity } from "../../analyze/types.ts";
import type { WordedResult } from "./types.ts";

/** A SARIF reportingDescriptor, with what GitHub requires of one. */
export interface Rule {
  id: string;
  shortDescription: { text: string };
  fullDescription: { text: string };
  help: { text: string };
  properties: { tags: string[]; "security-severity"?: string };
}

/** Scores in the bands that GitHub turns back into the same words. */
const SCORES: Partial<Record<Severity, string>> = { low: "2.0", medium: "5.5", high: "8.0" };

function rule(id: string, title: string, about: string, help: string, score?: string): Rule {
  return {
    id,
    shortDescription: { text: title },
    fullDescription: { text: about },
    help: { text: help },
    properties: score ? { tags: ["sandbox", "security"], "security-severity": score } : { tags: ["sandbox"] },
  };
}

export const UNREADABLE_RULE = rule(
  "input/unreadable",
  "An input could not be read",
  "The box was not checked, so nothing is known of it.",
  "Collect it again, and give guestscope the whole of the output.",
);

const WAIVERS_RULE = rule(
  "policy/waivers",
  "A waiver is unused or has expired",
  "The policy has a waiver that excuses nothing in this box.",
  "Remove the waiver, or renew it if its reason still stands.",
);

export function ruleOf({ expectation, expected, finding, severity, title, remedy }: WordedResult): Rule {
  if (expectation === "baseline")
    return rule(
      `baseline/${expected.toLowerCase().replace(/'s/g, "").replace(/\W+/g, "-")}`,
      title ?? "The reach could not be compared in full",
      "The tenant's reach is held to that of a baseline. It is wider now, or too little was seen to tell.",
      remedy ?? "Scan with --reach, as the baseline was scanned.",
      severity && SCORES[severity],
    );
  if (expectation === "waivers") return WAIVERS_RULE;
  if (finding !== undefined && Object.hasOwn(FINDINGS, finding)) {
    const words = FINDINGS[finding as FindingId];
    return rule(`finding/${finding}`, words.title, words.about, words.remedy, severity && SCORES[severity]);
  }
  return rule(
    `policy/${expectation}`,
    `The box does not show what ${expectation} expects`,
    `The policy's ${expectation} is violated, or too little of the box was seen to tell.`,
    "Change the box, or the policy if the box is as it should be. Where too little was seen, collect more.",
  );
}

/** A finding's severity depends on the box, but GitHub keeps one for each rule, so the highest is used. */
export function moreSevereOf(a: Rule, b: Rule | undefined): Rule {
  const score = ({ properties }: Rule): number => Number(properties["security-severity"] ?? 0);
  return b && score(b) >= score(a) ? b : a;
}
