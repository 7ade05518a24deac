import { ancestorsOf } from "../process/tree.ts";
import type { Process } from "../sources/processes.ts";
import { capitalize, compact } from "../util/text.ts";
import { type Box, isFilledIn, type Resident, residentsOf } from "./box.ts";
import type { Block, DiagramEdge, DiagramNode } from "./document.ts";
import { describeDisk, disksOf } from "./topics/disks.ts";
import { egressOf, isThisBox } from "./topics/egress.ts";
import { hasOutsideRemote } from "./topics/memory.ts";
import { inferenceSocket } from "./topics/model.ts";
import { portName } from "./topics/residents.ts";
import { containerNoun, vmNoun, withoutArticle } from "./topics/stack-names.ts";

const MAX_DISKS = 4;
const YOU = "you";
// http://user@127.0.0.1:3128
const PROXY_HOST = /^(?:\w+:\/\/)?(?:.*@)?\[?(?<host>.*?)\]?(?::\d+)?\/?$/;

interface Part {
  nodes: DiagramNode[];
  edges: DiagramEdge[];
}

function idOf(box: Box, resident: Resident): string {
  return `process${residentsOf(box).indexOf(resident)}`;
}

function roleLabel({ role, isControlAgent, isOnlyInit }: Resident): string {
  if (isOnlyInit) return "PID 1";
  if (role === "harness") return role;
  return isControlAgent ? "control agent" : "helper";
}

/** The residents and the tenant, each below its nearest ancestor among them. */
function processPart(box: Box): Part {
  const { processes, tenant } = box.facts;
  const residents = residentsOf(box);
  const byPid = new Map(processes.list.map((process) => [process.pid, process]));
  const parentOf = (process: Process | undefined): string | undefined => {
    const [parent] = ancestorsOf(process, byPid).flatMap((above) => residents.filter((each) => each.process === above));
    return parent && idOf(box, parent);
  };
  const self = processes.selfPid === undefined ? undefined : byPid.get(processes.selfPid);
  const nodes = residents.map(
    (resident): DiagramNode => ({
      id: idOf(box, resident),
      label: `${resident.title} (${roleLabel(resident)})`,
      kind: resident.role,
      parent: parentOf(resident.process),
    }),
  );
  const you = tenant.uid === 0 && !isFilledIn(box, "user") ? "Your commands (as root)" : "Your commands";
  return { nodes: [...nodes, { id: YOU, label: you, kind: "tenant", parent: parentOf(self) }], edges: [] };
}

function storagePart(box: Box): Part {
  const { vault } = box.facts;
  const disks = disksOf(box)
    .filter(({ owner, mountPoints }) => owner !== "unknown" && mountPoints.length)
    .sort((a, b) => Number(b.owner === "yours") - Number(a.owner === "yours") || b.holds.length - a.holds.length)
    .slice(0, MAX_DISKS);
  const nodes = disks.map(
    (disk, i): DiagramNode => ({
      id: `disk${i}`,
      label: `${describeDisk(disk)}${disk.owner === "theirs" ? ", read-only" : ""}`,
      kind: "disk",
    }),
  );
  const edges = disks.flatMap(({ holds, owner }, i) =>
    (holds.length ? holds.map((resident) => idOf(box, resident)) : compact([owner === "yours" && YOU])).map(
      (from): DiagramEdge => ({ from, to: `disk${i}`, isStorage: true }),
    ),
  );
  if (vault) {
    nodes.push({ id: "vault", label: `${vault.path} (notes in git)`, kind: "disk" });
    edges.push({ from: YOU, to: "vault", isStorage: true });
  }
  if (vault && hasOutsideRemote(vault)) {
    nodes.push({ id: "remote", label: `Git remote (${vault.remoteKind})`, kind: "outside" });
    edges.push({ from: "vault", to: "remote" });
  }
  return { nodes, edges };
}

function backendPart(box: Box): Part {
  const residents = residentsOf(box);
  const entry = residents.find(({ channel }) => channel) ?? box.operators.find(({ isOnlyInit }) => !isOnlyInit);
  if (!entry) return { nodes: [], edges: [] };
  const sender =
    entry.channel?.protocol === "vsock" ? "The host" : `The backend${entry.platform ? ` of ${entry.platform}` : ""}`;
  const label = box.verdict.layout.id === "rented-surface" ? `${sender} (with the agent, probably)` : sender;
  return {
    nodes: [{ id: "backend", label, kind: "outside" }],
    edges: [{ from: "backend", to: idOf(box, entry), label: entry.channel && portName(entry.channel) }],
  };
}

function gatewayNode(box: Box): DiagramNode | undefined {
  const { proxy, gatewayPin, intercepted } = egressOf(box);
  const host = proxy ? PROXY_HOST.exec(proxy.value ?? "")?.groups?.host : gatewayPin?.address;
  if (!proxy && !gatewayPin && !intercepted.length) return undefined;

  const name = proxy ? "Proxy" : "Gateway";
  const label = intercepted.length ? `${name} (intercepts TLS)` : `${name}${proxy ? "" : " (probably)"}`;
  return { id: "gateway", label, kind: isThisBox(host, box.facts) ? "service" : "outside" };
}

function trafficPart(box: Box): Part {
  const gateway = gatewayNode(box);
  const [harness] = box.harnesses;
  const caller = harness && idOf(box, harness);
  const socket = inferenceSocket(box.facts);
  const nodes = compact<DiagramNode>([gateway, caller && { id: "model", label: "The model", kind: "outside" }]);
  const edges = compact<DiagramEdge>([
    gateway && { from: caller && !socket ? caller : YOU, to: gateway.id },
    caller &&
      (socket
        ? { from: caller, to: "model", label: "Unix socket, then a relay" }
        : { from: gateway?.id ?? caller, to: "model" }),
  ]);
  return { nodes, edges };
}

/** The box, who is in it and what it talks to. Undefined if there is nothing to draw but the tenant. */
export function diagramOf(box: Box): Block | undefined {
  const { vmm, containers } = box.verdict;
  const parts = [backendPart, processPart, storagePart, trafficPart].map((part) => part(box));
  const nodes = parts.flatMap((part) => part.nodes);
  const layers = compact([vmm.id !== "unknown" && vmNoun(vmm), ...containers.map(containerNoun)]);
  if (!layers.length && nodes.length < 2) return undefined;
  return {
    type: "diagram",
    layers: layers.length
      ? layers.map((noun) => withoutArticle(noun).replace(/^(?:container|virtual|physical)/, capitalize))
      : ["The box"],
    nodes,
    edges: parts.flatMap((part) => part.edges),
  };
}
