import { probes, type SourceSpec } from "../../catalogue/probes.ts";
import { PLACE } from "../../sources/rights.ts";
import { globAny } from "../../util/glob.ts";
import { compact } from "../../util/text.ts";
import { readMountTable } from "../mounts.ts";
import { withinReach } from "../programs/service-files.ts";
import { type Lines, NOT_UNDER_ROOT, type ReadContext } from "../read-context.ts";
import { statEach, statValues } from "./stat.ts";

const SYSTEM_TREE = /^\/(?:proc|sys|dev|run|snap)(?:\/|$)/;
const MAX_MOUNTS = 24;

/** The owner and permissions of the working directory, the home directory, the source's paths and the mount points. */
export async function readPlaces(context: ReadContext, { paths }: SourceSpec): Promise<Lines> {
  if (!context.isLive) return context.recordOutcome(NOT_UNDER_ROOT);
  const files = withinReach(context);
  const { remoteFileSystems, automountFileSystems } = probes.collection;
  const mounts = (await context.shared(readMountTable)).filter(
    ({ at, type = "" }) => !SYSTEM_TREE.test(at) && !globAny([...remoteFileSystems, ...automountFileSystems], type),
  );
  const mountPoints = mounts.slice(0, MAX_MOUNTS).map(({ at }) => at);
  const cwdAndHome = compact([files.link("/proc/self/cwd").value, context.environment?.HOME]);
  return statEach([...cwdAndHome.filter((path) => path.startsWith("/")), ...paths, ...mountPoints], files)
    .filter(([, stats]) => stats.isDirectory())
    .map(([path, stats]) => PLACE.format({ ...statValues(path, stats, files), modified: undefined }));
}
