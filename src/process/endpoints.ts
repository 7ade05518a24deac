import { probes } from "../catalogue/generated/probes.ts";

const { endpoints, hints } = probes.inference;

/** What every program is searched for. */
export const SOUGHT = [...endpoints, ...hints];

export function soughtIn(text: string): string[] {
  return SOUGHT.filter((needle) => text.includes(needle));
}

export function endpointsAmong(found: Iterable<string>): string[] {
  return [...found].filter((needle) => endpoints.includes(needle));
}
