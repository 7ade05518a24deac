import type { Claim, Evidence } from "../analyze/types.ts";
import { WEIGHTS } from "../catalogue/types.ts";
import type { Block, Quote } from "./document.ts";

function toQuote({ says, saw, basis, source }: Evidence, stance: Quote["stance"]): Quote {
  return { says, saw, stance, tag: basis === "observed" && source ? `observed in ${source}` : basis };
}

export function strongestFirst(evidence: readonly Evidence[]): Evidence[] {
  const order = ({ weight, basis }: Evidence): number => {
    if (weight) return WEIGHTS.indexOf(weight);
    return basis === "catalogue" ? -1 : WEIGHTS.length;
  };
  return [...evidence].sort((a, b) => order(a) - order(b));
}

/** The decisive signals if there are any, and otherwise all the signals, strongest first. */
export function decidingEvidence(claim: Claim): Evidence[] {
  const decisive = signalsOf(claim).filter(({ weight }) => weight === "decisive");
  return decisive.length ? decisive : signalsOf(claim);
}

export function signalsOf({ evidence }: Claim): Evidence[] {
  return strongestFirst(evidence).filter(({ weight }) => weight);
}

/** Every signal for and against a claim. */
export function signalList({ id, confidence, evidence, against, unseen }: Claim): Block {
  return {
    type: "evidence",
    title: `${id}, with ${confidence} confidence${unseen.length ? ` (could not see ${unseen.join(", ")})` : ""}:`,
    quotes: [
      ...strongestFirst(evidence).map((item) => toQuote(item, "for")),
      ...against.map((item) => toQuote(item, "against")),
    ],
  };
}
