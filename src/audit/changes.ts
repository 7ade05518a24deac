import type { SourceId } from "../catalogue/generated/source-ids.ts";
import { isUnder } from "../util/text.ts";
import type { Aspect, Profile, SourceVisibility } from "./profile.ts";

export interface Change {
  aspect: string;
  /** Which mount, capability and so on. Empty for an aspect that has one value. */
  subject: string;
  kind: "changed" | "added" | "removed" | "no-longer-visible" | "newly-visible";
  before?: string;
  after?: string;
}

const NOT_SEEN: Aspect = { values: {}, isComplete: false };

function changedAspects(a: Profile["aspects"], b: Profile["aspects"]): Change[] {
  return Object.keys(a).flatMap((aspect) => {
    const [was = NOT_SEEN, now = NOT_SEEN] = [a[aspect], b[aspect]];
    const read = ({ values }: Aspect, subject: string): string | undefined =>
      Object.hasOwn(values, subject) ? values[subject] : undefined;
    const isSure = (side: Aspect, subject: string): boolean => side.isComplete && !side.unseen?.includes(subject);
    return Object.keys({ ...was.values, ...now.values }).flatMap((subject): Change[] => {
      const [before, after] = [read(was, subject), read(now, subject)];
      // An empty value says only that the thing is there.
      if (before !== undefined && after !== undefined)
        return before && after && before !== after ? [{ aspect, subject, kind: "changed", before, after }] : [];
      if (was.isOnlyCompared || [was, now].some(({ unasked }) => unasked === "all" || unasked?.includes(subject)))
        return [];
      if (after === undefined)
        return [{ aspect, subject, kind: isSure(now, subject) ? "removed" : "no-longer-visible", before }];
      return [{ aspect, subject, kind: isSure(was, subject) ? "added" : "newly-visible", after }];
    });
  });
}

const VISIBILITY_ORDER: SourceVisibility[] = ["refused", "partly", "seen"];

/** The sources that the first capture shows more of than the second. */
function lostSources(a: Profile, b: Profile): Change[] {
  const listsRefusedPaths = a.sources.get("refused-paths")?.visibility !== "unasked";
  return [...b.sources].flatMap(([subject, now]): Change[] => {
    const was = a.sources.get(subject);
    if (!was || [was.visibility, now.visibility].includes("unasked")) return [];
    const newlyRefused = now.refusedPaths.filter((path) => !was.refusedPaths.some((old) => isUnder(path, old)));
    const drop = VISIBILITY_ORDER.indexOf(was.visibility) - VISIBILITY_ORDER.indexOf(now.visibility);
    // A capture that lists no refused paths may have met the same closed folder.
    const mayBeAsBefore =
      !listsRefusedPaths &&
      now.visibility === "partly" &&
      newlyRefused.length > 0 &&
      !newlyRefused.some((path) => isUnder(path, "/proc"));
    const isNewlyCut = now.status === "truncated" && was.status !== "truncated";
    const isLost = drop > 0 || (drop === 0 && (isNewlyCut || (listsRefusedPaths && newlyRefused.length > 0)));
    if (!isLost || mayBeAsBefore) return [];
    const after = now.visibility === "partly" && now.status !== "truncated" ? "partial" : now.status;
    return [{ aspect: "source", subject, kind: "no-longer-visible", after }];
  });
}

/** The sources that neither capture shows whole, or that only one of them asked for. A change could hide in them. */
export function uncomparedSources(a: Profile, b: Profile): SourceId[] {
  const isRefused = ({ sources }: Profile, id: SourceId): boolean =>
    ["refused", "partly"].includes(sources.get(id)?.visibility ?? "");
  const isInOneOnly = (id: SourceId): boolean => {
    const both = [a, b].map(({ sources }) => sources.get(id)?.visibility);
    return both.includes("seen") && both.includes("unasked");
  };
  return [...a.sources.keys()].filter((id) => (isRefused(a, id) && isRefused(b, id)) || isInOneOnly(id));
}

/** Every change of meaning from one box to another. `diff` and `compare` both go by it. */
export function changesBetween(a: Profile, b: Profile): Change[] {
  return [...changedAspects(a.aspects, b.aspects), ...lostSources(a, b)];
}

/** The same, and also the sources that only the second shows, so that the order of the two does not matter. */
export function differencesBetween(a: Profile, b: Profile): Change[] {
  const gained = lostSources(b, a).map(
    ({ aspect, subject, after }): Change => ({ aspect, subject, kind: "newly-visible", before: after }),
  );
  return [...changesBetween(a, b), ...gained];
}
