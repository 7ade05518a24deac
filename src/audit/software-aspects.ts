import type { Analysis } from "../analyze/analyze.ts";
import type { SourceId } from "../catalogue/probes.ts";
import { parseKernelBuild } from "../formats/kernel-build.ts";
import { compact } from "../util/text.ts";
import { type Aspect, mapAspect, UNASKED, valuesOnly } from "./aspect.ts";

/** What is installed and what can be used. Free space is left out, since the tenant's own work changes it. */
export function softwareAspects({ facts, coverage }: Analysis): Record<string, Aspect> {
  const { software, accelerators, desktop, machine, writablePlaces, processes } = facts;
  const ifAsked = (id: SourceId, aspect: Aspect): Aspect => (coverage.of(id).level === "unasked" ? UNASKED : aspect);
  const single = (value: string | undefined): Aspect => valuesOnly(compact([value]), (text) => ["", text]);
  const installed = mapAspect(software.programs, coverage.isComplete("software"), ({ name, version = "" }) => [
    name,
    version,
  ]);
  const devices = mapAspect(accelerators, coverage.isComplete("accelerators"), ({ path, isWritable }) => [
    path,
    isWritable === undefined ? "" : (isWritable && "open to you") || "closed to you",
  ]);
  const { browser, vncPort } = desktop;
  const running = compact([
    ...desktop.names.map((name) => [name, ""] as const),
    browser && ([browser.name, browser.debuggingPort ? "with a debugging port" : "with no debugging port"] as const),
    vncPort && (["VNC", ""] as const),
  ]);
  return {
    "installed program": ifAsked("software", installed),
    image: single(compact([software.image.base, software.image.baseDate]).join(" of ")),
    "kernel's build date": single(parseKernelBuild(machine.kernelBuild ?? "").date),
    "CPU model": single(machine.cpuModel),
    device: ifAsked("accelerators", devices),
    "desktop or browser": ifAsked(
      "software",
      mapAspect(running, processes.hasAllCustom, (entry) => entry),
    ),
    "storage of": valuesOnly(writablePlaces, ({ path, backing }) => [path, backing]),
  };
}
