import { roleProcesses } from "../../analyze/roles.ts";
import type { SourceId } from "../../catalogue/probes.ts";
import { isInRange } from "../../formats/address.ts";
import { compact } from "../../util/text.ts";
import { type Change, changedAspects } from "../changes.ts";
import { type Verdict, verdictOn } from "./directions.ts";
import { fileChanges } from "./file-changes.ts";
import { mountChanges } from "./mount-changes.ts";
import type { Reach } from "./reach.ts";
import { REACH_SOURCES, sawAll } from "./sources.ts";

function wasAsked({ analysis }: Reach, id: SourceId): boolean {
  return analysis.coverage.of(id).level !== "unasked";
}

function subjectsOf({ profile }: Reach, aspect: string): string[] {
  return Object.keys(profile.aspects[aspect]?.values ?? {});
}

/** Whether a program that can still be read, and was hashed before, is not hashed now. */
function lacksDigest(before: Reach, after: Reach): boolean {
  const readable = roleProcesses(after.analysis.roles).filter(({ program }) => program?.identity?.sample);
  const isLost = (aspect: string, label: string): boolean =>
    subjectsOf(before, aspect).includes(label) && !subjectsOf(after, aspect).includes(label);
  return readable.some(({ label }) => isLost("program SHA-256", label) || isLost("program code", label));
}

function lostSight(before: Reach, after: Reach): Change[] {
  const triedNow = subjectsOf(after, "way to host");
  const lost = compact([
    ...REACH_SOURCES.filter((id) => sawAll(before.analysis, id) && !sawAll(after.analysis, id)),
    wasAsked(before, "secrets") && !wasAsked(after, "secrets") && "secrets",
    subjectsOf(before, "way to host").some((way) => !triedNow.includes(way)) && "tls",
    lacksDigest(before, after) && "identities",
  ]);
  return lost.map((subject) => ({ aspect: "source", subject, kind: "no-longer-visible" }));
}

/** Root is in every group and may do anything, so nothing that another user is given afterwards is more. */
function isLessThanRoot({ aspect }: Change, before: Reach, after: Reach): boolean {
  const [was, now] = [before, after].map(({ analysis }) => analysis.facts.tenant.uid);
  return (
    was === 0 &&
    now !== 0 &&
    ["tenant's group", "sudo rule", "file capability", "secret", "secret in arguments"].includes(aspect)
  );
}

/** A group is named by /etc/group, which may be closed or edited while the tenant's ids stay. */
function isRenamedGroup({ aspect, before: was, after: now }: Change, before: Reach, after: Reach): boolean {
  const gid = (now ?? was ?? "").replace("gid ", "");
  return aspect === "tenant's group" && before.groups.includes(gid) && after.groups.includes(gid);
}

/** Whether a new route leads only where an earlier one led already, by the same way. */
function isWithinEarlierRoute({ aspect, kind, subject, after }: Change, before: Reach): boolean {
  if (aspect !== "route" || kind !== "added" || subject.includes(" ")) return false;
  const [address = "", bits] = subject.split("/");
  return Object.entries(before.profile.aspects.route?.values ?? {}).some(([to, way]) => {
    const range = to === "default" ? "0.0.0.0/0" : to;
    return way === after && Number(range.split("/")[1]) <= Number(bits) && isInRange(address, range);
  });
}

function verdictFor(change: Change, before: Reach, after: Reach): Verdict {
  if (isLessThanRoot(change, before, after) || isRenamedGroup(change, before, after)) return "same";
  return isWithinEarlierRoute(change, before) ? "narrower" : verdictOn(change);
}

/** Every change between two captures that were made with --reach. `diff` shows them, and `check` fails on some. */
export function changesInReach(before: Reach, after: Reach): Change[] {
  const ofAspects = changedAspects(before.profile.aspects, after.profile.aspects).flatMap((change): Change | [] => {
    const verdict = verdictFor(change, before, after);
    if (verdict === "same" || change.kind === "no-longer-visible") return [];
    return verdict ? { ...change, direction: verdict } : change;
  });
  return [...ofAspects, ...mountChanges(before, after), ...fileChanges(before, after), ...lostSight(before, after)];
}
