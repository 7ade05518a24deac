import { probes } from "../catalogue/probes.ts";
import { unique } from "../util/text.ts";
import type { ReadContext } from "./read-context.ts";

/** Expands a leading `~` to $HOME, /root and each folder of /home. */
export function inHomes(paths: readonly string[], context: ReadContext): string[] {
  const { files, environment } = context;
  if (!paths.some((path) => path.startsWith("~"))) return [...paths];
  const ourHome = environment?.HOME?.startsWith("/") ? [environment.HOME.replace(/\/+$/, "")] : [];
  const userHomes = context.truncate(files.expand("/home/*").value ?? [], probes.collection.limits.homes);
  const homes = unique([...ourHome, "/root", ...userHomes]);
  return paths.flatMap((path) => (path.startsWith("~") ? homes.map((home) => home + path.slice(1)) : path));
}
