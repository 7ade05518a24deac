import { lowerWordsIn } from "./words.ts";

/** What a stand-in is called after: `user1`, `host2`. */
export type Stem = "user" | "person" | "host" | "project" | "share" | "volume" | "unit" | "org" | "file" | "name";

export const STAND_IN = /^(?:user|person|host|project|share|volume|unit|org|file|name)\d{1,6}$/i;

/** Gives out stand-ins. A name always gets the same one, and no two names share one. */
export class StandIns {
  readonly byName = new Map<string, string>();
  private readonly counts = new Map<Stem, number>();
  private readonly taken = new Set<string>();

  /** Keeps the words of a text from being given out, since a real name can look like a stand-in. */
  reserve(text: string): void {
    for (const word of lowerWordsIn(text)) if (STAND_IN.test(word)) this.taken.add(word);
  }

  /** The name's stand-in. If it has none yet, `make` gives one. */
  for(name: string, make: () => string): string {
    const standIn = this.byName.get(name) ?? make();
    this.byName.set(name, standIn);
    return standIn;
  }

  /** A stand-in such as `user1`. `ADA` becomes `USER1` where `ada` becomes `user1`, so that `ADA_TOKEN` still reads well. */
  numbered(name: string, stem: Stem): string {
    const lower = name.toLowerCase();
    const isCapitals = name !== lower && name === name.toUpperCase() && lower.toUpperCase() === name;
    return isCapitals ? this.numbered(lower, stem).toUpperCase() : this.for(name, () => this.next(stem));
  }

  /** A word that has not been given out. */
  next(stem: Stem): string {
    let number = (this.counts.get(stem) ?? 0) + 1;
    while (this.taken.has(`${stem}${number}`)) number++;
    this.counts.set(stem, number);
    return `${stem}${number}`;
  }
}
