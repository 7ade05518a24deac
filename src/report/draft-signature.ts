import { stringify } from "yaml";
import type { Analysis } from "../analyze/analyze.ts";
import { UNNAMED_VMMS } from "../analyze/stack.ts";
import { detectable } from "../catalogue/catalogue.ts";
import { probes } from "../catalogue/probes.ts";
import type { Catalogue, SignalField } from "../catalogue/types.ts";
import { classifyProgram } from "../process/program-class.ts";
import { containsMask } from "../redact/values.ts";
import { SYSTEM_MOUNTS } from "../sources/mounts.ts";
import { isCustom } from "../sources/processes.ts";
import { InputError } from "../util/errors.ts";
import { globAny, isLiteral } from "../util/glob.ts";
import { unique } from "../util/text.ts";

const MAX_MARKERS = 8;
const MAX_MARKERS_PER_FIELD = 2;

type Marker = [field: SignalField, match: string | undefined];

/** `runner-3fa9c1` gives `runner-*`, since the number is likely to differ from one box to the next. */
function hostnamePattern(hostname = ""): string | undefined {
  if (!/^[a-z]{3}/.test(hostname) || globAny(probes.redaction.commonNames, hostname)) return undefined;
  return hostname.replace(/[0-9a-f]*\d.*/, "*");
}

/** What a vendor is likely to have put in the box, and an ordinary machine lacks. */
function markersOf({ facts, roles }: Analysis): Marker[] {
  const { machine, mounts, environment, network, processes } = facts;
  const vendorProcesses = [...roles.operators, ...roles.harnesses.filter(({ isKnown }) => !isKnown)]
    .map(({ process }) => process)
    .filter((process) => isCustom(process) && process.pid !== processes.selfPid);
  const init = machine.bootLine.kernel.find(
    (word) => /^(?:rd)?init=/.test(word) && classifyProgram(word.replace(/.*=/, "")) === "custom",
  );
  const { credentialVariables, trustVariables, modelVariables } = probes.inference;
  const usual = [...probes.redaction.commonVariables, ...credentialVariables, ...trustVariables, ...modelVariables];
  const variables = environment.filter(({ name }) => name.includes("_") && !globAny(usual, name));
  const readOnly = mounts.filter(
    ({ at, readOnly }) =>
      readOnly && !SYSTEM_MOUNTS.includes(at) && !/^\/(?:proc|sys|dev|run|etc|snap)(?:\/|$)/.test(at),
  );
  return [
    ...vendorProcesses.map(({ pid, label }): Marker => [pid === 1 ? "pid1" : "process", label]),
    ...readOnly.map(({ at }): Marker => ["mount-point", at]),
    ...variables.map(({ name }): Marker => ["env", name]),
    ...network.authorities.map(({ subject }): Marker => ["ca", subject]),
    ["cmdline", init],
    ["hostname", hostnamePattern(machine.hostname)],
  ];
}

/** Drafts a signature file that matches this box, for the user to edit. */
export function draftSignature(analysis: Analysis, catalogue: Catalogue): string {
  const { stack, layout, capture, roles } = analysis;
  const usable = [...new Map(markersOf(analysis).map((marker) => [marker.join(), marker])).values()].filter(
    ([field, match]) =>
      match &&
      match.length > 3 &&
      match.length < 100 &&
      !containsMask(match) &&
      (field === "hostname" || isLiteral(match)),
  );
  const markers = usable
    .filter(([field], i) => usable.slice(0, i).filter(([other]) => other === field).length < MAX_MARKERS_PER_FIELD)
    .slice(0, MAX_MARKERS);
  if (markers.length < 2)
    throw new InputError(
      "too little in this box is distinctive to draft a signature: it takes two markers, such as a program, a read-only mount or a variable of the vendor's own",
    );
  const signals = markers.map(([field, match], i) => ({
    id: `${field}-${i + 1}`,
    field,
    match: [match],
    weight: "supporting",
    proof: "deduced",
  }));
  // The first one or two words of the first marker name the platform: `acme_agent_v2` gives `acme-agent`.
  const word =
    /[a-z][a-z0-9]*(?:[-_][a-z]+)?/.exec(markers[0]?.[1]?.toLowerCase() ?? "")?.[0].replace("_", "-") ?? "box";
  const taken = [...detectable(catalogue), ...catalogue.programs].map(({ id }) => id);
  const operators = unique(roles.operators.map(({ process }) => process.label)).filter((label) =>
    markers.some(([, match]) => match === label),
  );
  const entry = {
    kind: "platform",
    id: taken.includes(`${word}-box`) ? `${word}-box-${taken.length}` : `${word}-box`,
    name: `The box of ${word}`,
    about: "Say here what the platform is, and who makes it.",
    category: roles.harnesses.length ? "agent" : "provider",
    date: /^\d{4}-\d\d/.exec(capture.collectedAt ?? "")?.[0] ?? new Date().toISOString().slice(0, 7),
    fleet: "Not known",
    expect: [
      {
        ...(stack.vmm.confidence !== "low" && !UNNAMED_VMMS.includes(stack.vmm.id) && { vmm: stack.vmm.id }),
        ...(stack.containers.length && { containers: stack.containers.map(({ id }) => id) }),
        ...(layout.claim.id !== "undetermined" && { layout: layout.claim.id }),
      },
    ],
    ...(operators.length && { operators }),
    references: { capture: "Replace this with a link to what you published." },
    signals,
    combinations: [{ all: signals.map(({ id }) => id), confidence: markers.length > 2 ? "high" : "medium" }],
  };
  return `# Drafted from one box, so it names a box only if all its markers are there. Take out any that are yours and not the
# platform's, and make \`strong\` those that only this platform has. Try it with --signatures FILE.
${stringify(entry)}`;
}
