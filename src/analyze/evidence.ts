import type { SourceId } from "../catalogue/probes.ts";
import { CONFIDENCES, type Confidence } from "../catalogue/types.ts";
import { clip } from "../util/text.ts";
import type { Reason } from "./reasons.ts";
import type { Evidence } from "./types.ts";

const MAX_QUOTE_LENGTH = 160;

export function observed<const Says extends Reason | string>(
  says: Says,
  source?: SourceId,
  saw?: string,
): Evidence<Says> {
  return { says, basis: "observed", source, saw: saw && clip(saw, MAX_QUOTE_LENGTH) };
}

export function inferred<const Says extends Reason | string>(
  says: Says,
  source?: SourceId,
  saw?: string,
): Evidence<Says> {
  return { says, basis: "inferred", source, saw: saw && clip(saw, MAX_QUOTE_LENGTH) };
}

export function catalogued(says: Reason): Evidence<Reason> {
  return { says, basis: "catalogue" };
}

export function rank(confidence: Confidence): number {
  return CONFIDENCES.indexOf(confidence);
}

export function atMost(confidence: Confidence, ceiling: Confidence): Confidence {
  return rank(confidence) > rank(ceiling) ? ceiling : confidence;
}
