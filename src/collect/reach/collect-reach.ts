import type { SourceId } from "../../catalogue/probes.ts";
import { type Capture, withinLimits } from "../../model/capture.ts";
import { combineOutcomes, type Outcome } from "../../model/outcome.ts";
import { Files } from "../files.ts";
import { findHangingMounts, readMountTable } from "../mounts.ts";
import { type Lines, ReadContext, type ReadSettings } from "../read-context.ts";
import { accessFor } from "../read-sources.ts";
import { readAccounts } from "./accounts.ts";
import { readConfinement } from "./confinement.ts";
import { CapabilityReader, readReachedFiles, type WalkOptions } from "./files.ts";
import { listListeners, readListeners } from "./listeners.ts";
import { readReachMounts } from "./mounts.ts";
import { listProcesses, readServices } from "./processes.ts";
import { readRoutes } from "./routes.ts";
import { readKernelSettings } from "./settings.ts";

/** Records the tenant's whole reach, as sources whose lines are sorted. */
export async function collectReach(
  settings: ReadSettings,
  options: Omit<WalkOptions, "avoided">,
): Promise<Capture["sources"]> {
  const { root } = options;
  const { mayHang, automounts } = findHangingMounts(readMountTable({ files: new Files() }), root);
  const avoided = [...mayHang, ...automounts].filter((path) => path !== "/");
  const avoid = avoided.map((path) => ({ path, status: "skipped", note: "it could hang" }) as const);
  const access = accessFor({ ...settings, root, avoid });
  const sharedResults = new Map();
  const outcomes: { [Id in SourceId]?: Outcome[] } = {};
  const contextOf = (id: SourceId): ReadContext => {
    const recorded = outcomes[id] ?? [];
    outcomes[id] = recorded;
    return new ReadContext(access, settings, (outcome) => recorded.push(outcome), sharedResults);
  };
  const sources: Capture["sources"] = {};
  async function read(id: SourceId, reader: (context: ReadContext) => Lines | Promise<Lines>): Promise<void> {
    const lines = (await reader(contextOf(id)))?.sort();
    // The paths in these notes are the kernel's own, and so need no masking.
    sources[id] = withinLimits(combineOutcomes(outcomes[id] ?? [], lines), id);
  }

  const processes = listProcesses(contextOf("reach-processes"));
  const listeners = listListeners(contextOf("reach-listeners"));
  const capabilities = new CapabilityReader(contextOf("reach-capabilities"));
  await read("reach-files", (context) => readReachedFiles(context, capabilities, { ...options, avoided }));
  await read("reach-capabilities", () => capabilities.read("all"));
  await read("reach-mounts", readReachMounts);
  await read("reach-settings", readKernelSettings);
  await read("reach-accounts", readAccounts);
  await read("reach-listeners", (context) => readListeners(context, listeners));
  await read("reach-processes", (context) => readServices(context, processes));
  await read("reach-confinement", readConfinement);
  await read("reach-routes", readRoutes);
  return sources;
}
