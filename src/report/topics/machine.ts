import type { Claim, Evidence, VmmClaim } from "../../analyze/types.ts";
import { compact, count, listOf } from "../../util/text.ts";
import { formatSize } from "../../util/units.ts";
import { strongestFirst } from "../claims.ts";
import { consoleBlocks, proofOf, terminal } from "../console-blocks.ts";
import { type Block, type Section, type Span, section } from "../document.ts";
import { isProduct, nameWithVersion } from "../summary.ts";
import type { Report } from "../types.ts";
import { code, hedge, listed, prose, say } from "./words.ts";

const MAX_REASONS = 4;

/** How a sentence introduces a platform's marker from each source. Any other source gets "the value". */
const MARKER_WORDS: Record<string, string> = {
  markers: "the path",
  mounts: "the mount",
  processes: "the process",
  environment: "the variable",
  cmdline: "the boot word",
  hostname: "the host name",
  user: "the user",
  hosts: "the entry in /etc/hosts for",
  "kernel-release": "the kernel",
  trust: "the certificate authority",
  tls: "the certificate authority",
  addresses: "the address",
  vault: "the git history of",
};

/** The decisive signals if there are any, and otherwise all the signals, strongest first. */
export function decidingEvidence({ evidence }: Claim): Evidence[] {
  const signals = strongestFirst(evidence).filter(({ weight }) => weight);
  const decisive = signals.filter(({ weight }) => weight === "decisive");
  return decisive.length ? decisive : signals;
}

function evidenceSentences(claim: Claim): Span[] {
  const deciding = decidingEvidence(claim).slice(0, MAX_REASONS);
  const unweighted = claim.evidence.filter(({ weight }) => !weight);
  return [
    ...[...deciding, ...unweighted].map(
      ({ says, saw, source }) => say`${says}${source !== "namespaces" && saw && say` (${code(saw)})`}.`,
    ),
    ...claim.against.slice(0, 2).map(({ says, saw }) => say`Against that: ${says}${saw && say` (${code(saw)})`}.`),
  ].flatMap((sentence, i) => [i ? " " : "", ...sentence]);
}

function vmmSentence(vmm: VmmClaim): string {
  if (vmm.id === "unknown") return "What this box runs on could not be told.";
  if (vmm.id === "none") return `This is ${hedge(vmm)}bare metal: a real machine, with no hypervisor under it.`;
  const unnamed = "Its VMM, the host's program that builds it, could not be named.";
  if (vmm.id === "other") return `This box is ${hedge(vmm)}a virtual machine, with a kernel of its own. ${unnamed}`;
  if (vmm.id === "microvm")
    return `This box is ${hedge(vmm)}a microVM: a virtual machine with a kernel of its own and almost no hardware. ${unnamed}`;
  const lead = vmm.basis === "catalogue" ? "Going by the catalogue, this box is" : "This box is";
  return `${lead} ${hedge(vmm)}a virtual machine on ${nameWithVersion(vmm)}. That is its VMM: the host's program that builds the machine and plays its devices.`;
}

/** The guest's system, size, host name and user. A new fact about the machine gets its sentence here. */
function guestParagraph({ facts }: Report): Block | undefined {
  const { distribution, kernelRelease, cpuCount, memoryBytes, hostname } = facts.machine;
  const { uid, name } = facts.tenant;
  const size = compact([cpuCount && count(cpuCount, "CPU"), memoryBytes && `${formatSize(memoryBytes)} of memory`]);
  const system = compact<Span[]>([distribution && [distribution], kernelRelease && say`kernel ${code(kernelRelease)}`]);
  return prose(
    system.length && say`It runs ${listed(system)}.`,
    size.length && `It shows ${listOf(size)}.`,
    hostname && say`It calls itself ${code(hostname)}.`,
    (name || uid !== undefined) &&
      say`You are ${name && code(name)}${uid !== undefined && (name ? ` (uid ${uid})` : `uid ${uid}`)}.`,
  );
}

export function machineSection(report: Report): Section {
  const { vmm, containers } = report.verdict;
  const isSeen = vmm.id !== "unknown" || vmm.evidence.length > 0;
  const { rootOutside } = report.facts.tenant;
  const isVm = !["unknown", "none"].includes(vmm.id);
  return section("The machine", [
    isSeen && prose(vmmSentence(vmm)),
    proofOf(report, [...decidingEvidence(vmm), ...vmm.against]),
    isSeen && prose(evidenceSentences(vmm)),
    ...containers.flatMap((container, i) => [
      prose(
        `${i || isVm ? "Inside that, you" : "You"} are ${hedge(container)}in ${isProduct(container) || container.id === "oci" ? `a container made by ${container.name}` : container.name}.`,
        !i && "A container is a group of processes with a private view of the system.",
      ),
      proofOf(report, decidingEvidence(container)),
      prose(evidenceSentences(container)),
    ]),
    rootOutside !== undefined &&
      prose(`Root here is only uid ${rootOutside} outside, since the container has a user namespace of its own.`),
    guestParagraph(report),
    terminal(consoleBlocks(report, ["kernel-release", "os-release", "cmdline"])),
  ]);
}

export function platformSection(report: Report): Section {
  const { platforms } = report.verdict;
  const fleet = report.rows.find(({ id, basis }) => id === "fleet" && basis === "catalogue");
  return section("Whose box it is", [
    ...platforms.flatMap((platform, i) => {
      const evidence = strongestFirst(platform.evidence)
        .filter(({ saw, weight }) => saw && weight !== "shared")
        .slice(0, MAX_REASONS);
      const markers = evidence.map(({ source = "", saw }) => say`${MARKER_WORDS[source] ?? "the value"} ${code(saw)}`);
      return [
        prose(
          `${i ? "On top of that, it" : "The platform"} is ${hedge(platform)}${platform.name}.`,
          markers.length &&
            say`The catalogue knows ${listed(markers)} as its ${markers.length > 1 ? "markers" : "marker"}.`,
          ...platform.against.slice(0, 1).map(({ says }) => `Against that: ${says}.`),
        ),
        proofOf(report, evidence),
      ];
    }),
    fleet && prose(`Who runs the hosts cannot be seen from inside. The catalogue says: ${fleet.text}.`),
  ]);
}
