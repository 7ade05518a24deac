import { containsMask } from "../redact/values.ts";
import { compact, unique } from "../util/text.ts";

/** One property of a box that `diff` compares, such as its mounts, as a value for each subject. */
export interface Aspect {
  values: Record<string, string>;
  /** If true, a subject that is not listed is absent. If false, it may only have gone unseen. */
  isComplete: boolean;
  /** The subjects that could not be seen, although the rest is complete. */
  unseen?: string[];
  /** A subject that only one capture has is not reported as a change. */
  ignoresPresence?: boolean;
  /** The subjects that the capture never looked for. That the other capture has them is not a change. */
  unasked?: string[] | "all";
}

/** The value is undefined if it was not seen. */
export type Entry = readonly [subject: string, value: string | undefined];

export const UNASKED: Aspect = { values: {}, isComplete: false, unasked: "all" };

/** The values of entries with the same name are joined, so that none hides another. */
export function mapAspect<Item>(items: readonly Item[], isComplete: boolean, toEntry: (item: Item) => Entry): Aspect {
  const entries = items.map(toEntry);
  const lists = new Map<string, string[]>();
  for (const [name, value] of entries) if (value !== undefined) lists.set(name, [...(lists.get(name) ?? []), value]);
  // Drop duplicates, as of processes with one name. Keep them for a masked path, where each is a different thing.
  const joined = [...lists].map(
    ([name, values]) => [name, compact(containsMask(name) ? values : unique(values).sort()).join(", ")] as const,
  );
  const unseen = entries.filter(([, value]) => value === undefined).map(([name]) => name);
  return {
    values: Object.fromEntries(joined.sort(([a], [b]) => (a < b ? -1 : 1))),
    isComplete,
    ...(unseen.length && { unseen }),
  };
}

export function valueAspect(value: string | number | boolean | undefined): Aspect {
  return { values: value === undefined ? {} : { "": String(value) }, isComplete: value !== undefined };
}

export function setAspect(names: readonly string[], isComplete: boolean): Aspect {
  return mapAspect(names, isComplete, (name) => [name, ""]);
}

/** For values that matter only if they change, since another aspect says whether the subject exists. */
export function valuesOnly<Item>(items: readonly Item[], toEntry: (item: Item) => Entry): Aspect {
  return { ...mapAspect(items, false, toEntry), ignoresPresence: true };
}
