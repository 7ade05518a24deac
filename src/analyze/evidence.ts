import { CONFIDENCES, type Confidence } from "../catalogue/types.ts";
import { clip } from "../util/text.ts";
import type { Evidence } from "./types.ts";

const LONGEST_QUOTE = 160;

export function observed(says: string, source?: string, saw?: string): Evidence {
  return { says, basis: "observed", source, saw: saw && clip(saw, LONGEST_QUOTE) };
}

export function inferred(says: string, source?: string, saw?: string): Evidence {
  return { ...observed(says, source, saw), basis: "inferred" };
}

export function catalogued(says: string): Evidence {
  return { says, basis: "catalogue" };
}

export function rank(confidence: Confidence): number {
  return CONFIDENCES.indexOf(confidence);
}

export function atMost(confidence: Confidence, ceiling: Confidence): Confidence {
  return rank(confidence) > rank(ceiling) ? ceiling : confidence;
}
