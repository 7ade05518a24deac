import { probes } from "../catalogue/probes.ts";

const { endpoints, hints } = probes.inference;

/** What every program is searched for. */
export const SEARCH_STRINGS = [...endpoints, ...hints];

export function searchStringsIn(text: string): string[] {
  return SEARCH_STRINGS.filter((searchString) => text.includes(searchString));
}

export function endpointsAmong(found: Iterable<string>): string[] {
  return [...found].filter((searchString) => endpoints.includes(searchString));
}
