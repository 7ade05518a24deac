import { probes } from "../../catalogue/generated/probes.ts";
import type { SourceSpec } from "../../catalogue/generated/source-specs.ts";
import { PLACE } from "../../sources/places.ts";
import { globAny } from "../../util/glob.ts";
import { compact } from "../../util/text.ts";
import { readMountTable } from "../mount-table.ts";
import { withinReach } from "../programs/service-files.ts";
import type { Lines, ReadContext } from "../read-context.ts";
import { NOT_UNDER_ROOT } from "../read-context.ts";
import { statEach, statValues } from "./stat.ts";

const CURRENT_FOLDER = "/proc/self/cwd";
const KERNEL_TREE = /^\/(?:proc|sys|dev|run|snap)(?:\/|$)/;
const MAX_MOUNTS = 24;

export async function readPlaces(context: ReadContext, { paths }: SourceSpec): Promise<Lines> {
  if (!context.isLive) return context.recordOutcome(NOT_UNDER_ROOT);
  const { environment } = context;
  const files = withinReach(context);
  const { remoteFileSystems, automountFileSystems } = probes.collection;
  const mounts = (await context.shared(readMountTable)).filter(
    ({ at, type = "" }) => !KERNEL_TREE.test(at) && !globAny([...remoteFileSystems, ...automountFileSystems], type),
  );
  const own = compact([files.link(CURRENT_FOLDER).value, environment?.HOME]).filter((path) => path.startsWith("/"));
  return statEach([...own, ...paths, ...mounts.slice(0, MAX_MOUNTS).map(({ at }) => at)], files)
    .filter(([, stats]) => stats.isDirectory())
    .map(([path, stats]) => PLACE.format({ ...statValues(path, stats, files), modified: undefined }));
}
