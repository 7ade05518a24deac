import { milestones } from "../analyze/timeline.ts";
import { isSealedProgram } from "../analyze/types.ts";
import { probes } from "../catalogue/probes.ts";
import type { Disk } from "../sources/disks.ts";
import { globAny } from "../util/glob.ts";
import { capitalize, compact } from "../util/text.ts";
import type { Block, StackDiagram } from "./document.ts";
import { describeDisk, MILESTONE_WORDS, wholeDisks } from "./rows/machine.ts";
import { nameWithVersion } from "./summary.ts";
import { firstOfEachName, otherOperators } from "./topics/processes.ts";
import type { Actor, Report } from "./types.ts";

const MAX_DISKS = 5;

const MACHINE_LABELS: Record<string, string> = {
  unknown: "Unknown machine",
  none: "Bare metal",
  other: "An unnamed VM",
  microvm: "An unnamed microVM",
};

function outboundPath({ facts: { network, egress }, roles, verdict }: Report): Pick<StackDiagram, "gateway" | "model"> {
  const [proxy] = network.proxies;
  const pin = network.pins.find(({ name }) => globAny(probes.inference.modelHosts, name));
  const intercepted = egress.attempts.some(({ trust }) => trust === "added");
  const gateway = proxy ? `Proxy ${proxy.value ?? ""}`.trim() : pin && `Gateway ${pin.address}`;
  const hasModel = roles.harnesses.length > 0 || verdict.layout.id === "rented-surface";
  return {
    gateway: gateway && intercepted ? `${gateway}, which opens TLS` : gateway,
    model: hasModel ? `The model${pin ? `, at ${pin.name}` : ""} (inferred)` : undefined,
  };
}

export function stackDiagram(report: Report): Block | undefined {
  const { verdict, roles, facts } = report;
  const { vmm, containers, platforms, layout } = verdict;
  if (vmm.id === "unknown" && !containers.length && !roles.operators.length && !roles.harnesses.length)
    return undefined;
  const card = (role: "operator" | "harness", actor: Actor): StackDiagram["actors"][number] => {
    const marks = compact([
      actor.inspection === "sealed" && "sealed",
      isSealedProgram(actor.programSeal) && "read-only",
    ]);
    return { role, label: `${capitalize(role)}: ${actor.name}${marks.length ? ` (${marks.join(", ")})` : ""}` };
  };
  const operators = otherOperators(report);
  // A Unix socket does not lead out of the box.
  const channelOf = ({ listeners }: Actor): string | undefined =>
    listeners.find((listener) => !listener.startsWith("unix:"));
  // The diagram's arrow goes to the first operator, so those with a channel come first.
  const ordered = [...operators.filter(channelOf), ...operators.filter((actor) => !channelOf(actor))];
  const { name, uid } = facts.tenant;
  const machine = MACHINE_LABELS[vmm.id] ?? `VM on ${nameWithVersion(vmm)}`;
  const disksOf = (owner: Disk["owner"], isReadOnly: boolean): StackDiagram["disks"] =>
    wholeDisks(facts, owner)
      .filter(({ mountPoints }) => mountPoints.length)
      .map((disk) => ({ label: `${describeDisk(disk)}${isReadOnly ? ", read-only" : ""}`, isReadOnly }));
  const ofPlatform = platforms.length ? ` of ${platforms.at(-1)?.name}` : "";
  const backend = {
    label: `Backend${ofPlatform}${layout.id === "rented-surface" ? ", with the harness" : ""} (inferred)`,
    channel: roles.operators.map(channelOf).find(Boolean) ?? "channel not seen",
  };
  return {
    type: "stack",
    layers: [machine, ...containers.map((container) => container.name)],
    actors: [
      ...firstOfEachName(ordered).map((actor) => card("operator", actor)),
      ...firstOfEachName(roles.harnesses).map((actor) => card("harness", actor)),
      { role: "tenant", label: `You${name || uid !== undefined ? ` (${name ?? `uid ${uid}`})` : ""}` },
    ],
    disks: [...disksOf("yours", false), ...disksOf("theirs", true)].slice(0, MAX_DISKS),
    outside: roles.operators.length ? backend : undefined,
    ...outboundPath(report),
  };
}

export function bootDiagram({ facts, roles }: Report): Block {
  const marks = milestones(facts, roles.harnesses[0]?.pid).map(({ id, seconds }) => ({
    label: `To ${MILESTONE_WORDS[id]}`,
    seconds,
  }));
  return { type: "timeline", marks: marks.length > 1 ? marks : [] };
}
