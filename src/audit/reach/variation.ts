import type { Change } from "../changes.ts";
import { changesInReach } from "./changes.ts";
import type { Reach } from "./reach.ts";

/** A name in pieces: words at the even places, and what lies between them at the odd ones. */
type Pieces = string[];
/** A word that varies is undefined. */
type Pattern = (string | undefined)[];

/** The pairing takes quadratic time, and a box with more that varies is no baseline. */
const MAX_VARYING_NAMES = 500;

function piecesOf(name: string): Pieces {
  return name.split(/([^A-Za-z0-9]+)/);
}

/** As a counter, an id or the ending that mktemp gives. Two ordinary words are two things. */
function lookGenerated(a: string, b: string): boolean {
  const isMixedCase = (word: string): boolean => /.[A-Z]/.test(word) && /[a-z]/.test(word);
  return (
    (/\d/.test(a) && /\d/.test(b)) ||
    (a.length === b.length && a.length >= 6 && (/\d/.test(a + b) || isMixedCase(a + b)))
  );
}

function sharedPattern(a: Pieces, b: Pieces): Pattern | undefined {
  const fits =
    a.length === b.length && a.every((piece, i) => piece === b[i] || (i % 2 === 0 && lookGenerated(piece, b[i] ?? "")));
  return fits ? a.map((piece, i) => (piece === b[i] ? piece : undefined)) : undefined;
}

function matches(pattern: Pattern, name: string): boolean {
  const pieces = piecesOf(name);
  return pieces.length === pattern.length && pattern.every((piece, i) => piece === undefined || piece === pieces[i]);
}

/** What differs between baselines, which are boots of one image, and so may differ again. */
export class Variation {
  private readonly values = new Set<string>();
  private readonly names: { aspect: string; value?: string; pattern: Pattern }[] = [];

  constructor([first, ...others]: readonly Reach[]) {
    for (const other of others) this.learn(changesInReach(first as Reach, other));
  }

  /** Whether a change is of a kind that the baselines show among themselves. */
  explains({ aspect, subject, kind, before, after, direction }: Change): boolean {
    // Where the direction is known, the widest of the baselines is the limit.
    if (kind === "changed") return direction === "unknown" && this.values.has(`${aspect} ${subject}`);
    const value = after ?? before;
    return this.names.some((name) => name.aspect === aspect && name.value === value && matches(name.pattern, subject));
  }

  private learn(changes: readonly Change[]): void {
    for (const { aspect, subject, kind, direction } of changes)
      if (kind === "changed" && direction === "unknown") this.values.add(`${aspect} ${subject}`);
    const [gone, come] = (["removed", "added"] as const).map((wanted) =>
      changes.filter(({ kind }) => kind === wanted).slice(0, MAX_VARYING_NAMES),
    );
    for (const { aspect, subject, before: value } of gone ?? []) {
      const twins = come?.filter((change) => change.aspect === aspect && change.after === value) ?? [];
      const patterns = twins.flatMap((twin) => [sharedPattern(piecesOf(subject), piecesOf(twin.subject)) ?? []]);
      const wildcards = (pattern: Pattern): number => pattern.filter((piece) => piece === undefined).length;
      const [pattern] = patterns.filter(({ length }) => length).sort((a, b) => wildcards(a) - wildcards(b));
      if (pattern) this.names.push({ aspect, value, pattern });
    }
  }
}
