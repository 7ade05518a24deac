import { endpointsAmong } from "../../process/endpoints.ts";
import { isCodingAgent, type OwnCode, SCALE_LIMITS, type Sign } from "../../process/vocabulary.ts";
import { unique } from "../../util/text.ts";
import type { Files } from "../files.ts";
import type { FollowedCode } from "./code/follow.ts";
import type { ProgramSearch, SearchResult } from "./program-search.ts";
import { isSystemPath } from "./program-target.ts";

const MAPS_BYTES = 2 * 1024 * 1024;
const MAX_LIBRARIES = 40;

interface RunningBinary {
  pid: number;
  path: string;
  openAs: string;
}

/** The libraries and Node add-ons in /proc/PID/maps, whose lines end like `00028000 fe:00 1317 /usr/lib/libc.so.6`. */
export function mappedLibraries(pid: number, files: Files): string[] {
  const maps = files
    .ignoring("denied", "other users' maps are always denied, so linkedLibraries finds their libraries instead")
    .read(`/proc/${pid}/maps`, MAPS_BYTES);
  return unique(maps.value?.match(/\/\S+\.(?:node|so(?:\.[\d.]+)?)$/gm) ?? []);
}

function holdsEndpoint({ found = [] }: SearchResult): boolean {
  return endpointsAmong(found).length > 0;
}

/** Searches a binary's own libraries until one fails. The results are by path. */
async function searchLibraries(libraries: string[], search: ProgramSearch): Promise<Map<string, SearchResult>> {
  const results = new Map<string, SearchResult>();
  for (const library of libraries.slice(0, MAX_LIBRARIES)) {
    const result = await search.searchOnce(library);
    results.set(library, result);
    if (result.status !== "ok") break;
  }
  return results;
}

/** Searches a binary, and the libraries that it has loaded from outside the system's folders. */
export async function searchBinary(
  { pid, path, openAs }: RunningBinary,
  search: ProgramSearch,
  files: Files,
): Promise<SearchResult & { own?: OwnCode; followed?: FollowedCode }> {
  const binary = await search.searchOnce(path, openAs);
  if (!binary.found) return binary;
  const isSettled = holdsEndpoint(binary) && isCodingAgent({ signs: binary.signs ?? [], scale: "bundle" });
  const paths = isSettled || binary.status !== "ok" ? [] : mappedLibraries(pid, files);
  const ownPaths = paths.filter((library) => !isSystemPath(library));
  const libraries = await searchLibraries(ownPaths, search);
  const results = [binary, ...libraries.values()];
  const found = unique(results.flatMap((result) => result.found ?? []));

  // Only a library that calls the model says what the program does with one.
  const callers = [...libraries].filter(([, result]) => holdsEndpoint(result));
  const parts = new Map([[openAs, binary], ...callers]);
  if (endpointsAmong(found).length) for (const [file, part] of parts) await search.addSigns(part, file);
  const signs: Sign[] = unique([...parts.values()].flatMap((part) => part.signs ?? []));
  const bytes = [...parts.keys()].reduce((sum, file) => sum + (files.stat(file).value?.size ?? 0), 0);

  const foundIn = holdsEndpoint(binary) ? undefined : callers[0]?.[0];
  const failure = results.find(({ status }) => status !== "ok")?.status;
  return {
    ...binary,
    status: failure ?? (ownPaths.length > MAX_LIBRARIES ? "truncated" : "ok"),
    found,
    own: { signs, scale: bytes > SCALE_LIMITS.binaryBytes ? "bundle" : "package" },
    followed: foundIn === undefined ? undefined : { found, foundIn, paths: [foundIn], isComplete: true },
  };
}
