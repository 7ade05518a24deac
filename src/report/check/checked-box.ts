import { analyzeCapture } from "../../analyze/analyze.ts";
import { checkBox } from "../../audit/check.ts";
import { Baseline } from "../../audit/check-baseline.ts";
import type { Policy } from "../../audit/policy-schema.ts";
import { listUnchecked } from "../../audit/unchecked.ts";
import type { Catalogue } from "../../catalogue/types.ts";
import { type Capture, hasContent, STAND_IN_NOTE } from "../../model/capture.ts";
import { InputError } from "../../util/errors.ts";
import { memoize } from "../../util/memo.ts";
import { describeUnchecked } from "./key-words.ts";
import { wordResult } from "./results.ts";
import type { CheckedBox } from "./types.ts";

/** What each box of a run is checked against. It is plain data, so that it can be sent to a worker thread. */
export interface Gate {
  policy: Policy;
  baselines: Capture[];
  catalogue: Catalogue;
}

const baselineOf = memoize(
  ({ baselines, catalogue }: Gate) => new Baseline(baselines.map((capture) => analyzeCapture(capture, catalogue))),
);

function refuseStandIns(name: string, { notes }: Capture): void {
  if (notes?.includes(STAND_IN_NOTE))
    throw new InputError(
      `${name}: it has stand-ins for its names, and a baseline compares real ones; save it without --anonymize`,
    );
}

/** Throws if the gate could pass without having checked anything. */
export function makeGate(
  policy: Policy,
  baselines: readonly [name: string, capture: Capture][],
  catalogue: Catalogue,
): Gate {
  if (!baselines.length && !Object.keys(policy.expect).length)
    throw new InputError("the policy expects nothing, and no baseline was given for its waivers");
  for (const [name, capture] of baselines) {
    const walk = capture.sources["reach-files"];
    if (!walk || !hasContent(walk))
      throw new InputError(`${name}: it holds no reach; make a baseline with \`guestscope --reach --save FILE\``);
    refuseStandIns(name, capture);
  }
  return { policy, baselines: baselines.map(([, capture]) => capture), catalogue };
}

export function checkCapture(input: string, capture: Capture, gate: Gate): CheckedBox {
  const baseline = gate.baselines.length ? baselineOf(gate) : undefined;
  if (baseline) refuseStandIns(input, capture);
  const analysis = analyzeCapture(capture, gate.catalogue);
  const { status, results } = checkBox(analysis, gate.policy, new Date(), baseline);
  const notChecked = listUnchecked(analysis, gate.policy, Boolean(baseline)).map(describeUnchecked);
  return { input, status, results: results.map(wordResult), notChecked };
}
