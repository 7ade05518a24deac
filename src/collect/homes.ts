import { probes } from "../catalogue/generated/probes.ts";
import { CUT } from "../model/outcome.ts";
import { unique } from "../util/text.ts";
import type { ReadContext } from "./read-context.ts";

const HOMES = "/home/*";

/** Replaces `~` by each likely home directory. */
export function inHomes(paths: readonly string[], context: ReadContext): string[] {
  const { files, environment } = context;
  if (!paths.some((path) => path.startsWith("~"))) return [...paths];
  const { homes: most } = probes.collection.limits;
  const own = environment?.HOME?.startsWith("/") ? [environment.HOME.replace(/\/+$/, "")] : [];
  const others = files.expand(HOMES).value ?? [];
  if (others.length > most) context.recordOutcome(CUT);
  const homes = unique([...own, "/root", ...others.slice(0, most)]);
  return paths.flatMap((path) => (path.startsWith("~") ? homes.map((home) => home + path.slice(1)) : path));
}
