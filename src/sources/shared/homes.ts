import { CUT } from "../../capture/outcome.ts";
import type { ReadContext } from "../../collect/read-context.ts";
import { probes } from "../../generated/probes.ts";
import { unique } from "../../util/text.ts";

const HOMES = "/home/*";

/** What `inHomes` itself reads for these paths. */
export function homeReads(paths: readonly string[]): string[] {
  return paths.some((path) => path.startsWith("~")) ? [`the names in /home, since ~ is $HOME, /root and ${HOMES}`] : [];
}

/** Replaces `~` by each likely home directory. */
export function inHomes(paths: readonly string[], context: ReadContext): string[] {
  const { files, environment } = context;
  if (!homeReads(paths).length) return [...paths];
  const { homes: most } = probes.collection.limits;
  const own = environment?.HOME?.startsWith("/") ? [environment.HOME.replace(/\/+$/, "")] : [];
  const others = files.expand(HOMES).value ?? [];
  if (others.length > most) context.recordOutcome(CUT);
  const homes = unique([...own, "/root", ...others.slice(0, most)]);
  return paths.flatMap((path) => (path.startsWith("~") ? homes.map((home) => home + path.slice(1)) : path));
}
