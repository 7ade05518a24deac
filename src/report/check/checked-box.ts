import { analyzeCapture } from "../../analyze/analyze.ts";
import { checkBox } from "../../audit/check.ts";
import type { Policy } from "../../audit/policy-schema.ts";
import type { Catalogue } from "../../catalogue/types.ts";
import type { Capture } from "../../model/capture.ts";
import { wordResult } from "./results.ts";
import type { CheckedBox } from "./types.ts";

/** What each box of a run is checked against. It is plain data, so that it can be sent to a worker thread. */
export interface Gate {
  policy: Policy;
  catalogue: Catalogue;
}

export function checkCapture(input: string, capture: Capture, { policy, catalogue }: Gate): CheckedBox {
  const { status, results } = checkBox(analyzeCapture(capture, catalogue), policy);
  return { input, status, results: results.map(wordResult) };
}
