import type { SourceId } from "../../catalogue/probes.ts";
import { type Change, changedAspects } from "../changes.ts";
import { verdictOn } from "./directions.ts";
import { fileChanges } from "./file-changes.ts";
import { mountChanges } from "./mount-changes.ts";
import type { Reach } from "./reach.ts";

import { REACH_SOURCES, sawAll } from "./sources.ts";

function lostSight(before: Reach, after: Reach): Change[] {
  const wasAsked = ({ analysis }: Reach, id: SourceId): boolean => analysis.coverage.of(id).level !== "unasked";
  const lost = [
    ...REACH_SOURCES.filter((id) => sawAll(before.analysis, id) && !sawAll(after.analysis, id)),
    ...(["secrets", "tls"] as const).filter((id) => wasAsked(before, id) && !wasAsked(after, id)),
  ];
  return lost.map((subject) => ({ aspect: "source", subject, kind: "no-longer-visible" }));
}

/** Root is in every group and may do anything, so nothing that another user is given afterwards is more. */
function isLessThanRoot({ aspect }: Change, before: Reach, after: Reach): boolean {
  const [was, now] = [before, after].map(({ analysis }) => analysis.facts.tenant.uid);
  return was === 0 && now !== 0 && ["tenant's group", "sudo rule", "secret", "secret in arguments"].includes(aspect);
}

/** Every change between two captures that were made with --reach. `diff` shows them, and `check` fails on some. */
export function changesInReach(before: Reach, after: Reach): Change[] {
  const ofAspects = changedAspects(before.profile.aspects, after.profile.aspects).flatMap((change): Change | [] => {
    const verdict = isLessThanRoot(change, before, after) ? "same" : verdictOn(change);
    if (verdict === "same" || change.kind === "no-longer-visible") return [];
    return verdict ? { ...change, direction: verdict } : change;
  });
  return [...ofAspects, ...mountChanges(before, after), ...fileChanges(before, after), ...lostSight(before, after)];
}
