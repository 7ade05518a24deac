import { readMountTable } from "../collect/mount-table.ts";
import { NOT_UNDER_ROOT } from "../collect/read-context.ts";
import { withinReach } from "../collect/service-files.ts";
import { probes } from "../generated/probes.ts";
import { globAny } from "../util/glob.ts";
import { present } from "../util/text.ts";
import type { Reader, SourceModules } from "./shared/module.ts";
import { statEach, statRecord, statValues } from "./shared/stat-reader.ts";

export const PLACE = statRecord("places");

const MOUNTS = "/proc/self/mountinfo";
const CURRENT_FOLDER = "/proc/self/cwd";
const KERNEL_TREE = /^\/(?:proc|sys|dev|run|snap)(?:\/|$)/;
const MOST_MOUNTS = 24;

const reader: Reader = {
  reads: ({ paths }) => [
    MOUNTS,
    CURRENT_FOLDER,
    "~",
    ...paths,
    "whether we may write those folders and each mount point",
  ],
  async read(context, { paths }) {
    if (!context.isLive) return context.recordOutcome(NOT_UNDER_ROOT);
    const { environment } = context;
    const files = withinReach(context);
    const { remoteFileSystems, automountFileSystems } = probes.collection;
    const mounts = (await context.shared(readMountTable)).filter(
      ({ at, type = "" }) => !KERNEL_TREE.test(at) && !globAny([...remoteFileSystems, ...automountFileSystems], type),
    );
    const own = present([files.link(CURRENT_FOLDER).value, environment?.HOME]).filter((path) => path.startsWith("/"));
    return statEach([...own, ...paths, ...mounts.slice(0, MOST_MOUNTS).map(({ at }) => at)], files)
      .filter(([, stats]) => stats.isDirectory())
      .map(([path, stats]) => PLACE.format({ ...statValues(path, stats, files), modified: undefined }));
  },
};

export default { places: { records: [PLACE], reader } } satisfies SourceModules;
