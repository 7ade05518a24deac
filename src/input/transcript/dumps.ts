import type { SourceAttributes } from "../../catalogue/probes.ts";
import { redactText } from "../../redact/text.ts";
import { DMI } from "../../sources/dmi.ts";
import { storedAttribute } from "../../sources/shared/attributes.ts";
import { splitWords } from "../../util/text.ts";
import type { CaptureBuilder } from "./capture-builder.ts";
import type { Step } from "./commands.ts";
import { recordVirtualization } from "./forms/hardware.ts";
import { recordRelease } from "./forms/system.ts";
import { outputKindOf } from "./known-commands.ts";
import { knownLabel } from "./known-forms.ts";
import { type Pair, pairsIn } from "./pairs.ts";
import { ParseContext } from "./parse-context.ts";
import { respelled } from "./spellings.ts";

// The few keys of other tools' inventories that mean a DMI field, a kernel release or a kind of virtualization.

export interface Fact {
  /** This is the first fact about another machine. */
  startsBox: boolean;
  record: (builder: CaptureBuilder) => void;
}

const TOOLS = /^(?:ansible(?:-playbook)?|facter|puppet|ohai|salt(?:-call)?|osqueryi|lscpu|lshw|hostnamectl)$/;
const MAY_HOLD_FACT = /vendor|manufacturer|product|bios|kernel|virtual|"field"|node_uname/i;
/** Ansible names each host before its facts. */
const HOST_HEADING = /^(?:\S+ \| SUCCESS|ok: \[\S+\]) => /;
/** Only a machine's inventory has these keys. Next to one of them, a key such as `product_name` is a DMI field. */
const INVENTORY_KEYS = splitWords(
  "sysvendor systemvendor biosvendor biosversion boardvendor chassisvendor hardwarevendor kernelrelease isvirtual",
);
const NAME = /^(?!NA$)[A-Za-z0-9][\w .,()+/-]{0,79}$/;
const VIRTUAL_SYNONYMS = new Map(Object.entries({ xenu: "xen", xenhvm: "xen", gce: "google", "hyper-v": "hyperv" }));

function dmiField({ key, hasToolPrefix, group: { name, values } }: Pair): SourceAttributes["dmi"] | undefined {
  const isInInventory =
    hasToolPrefix || /dmi$|dmi\.system$/.test(name) || INVENTORY_KEYS.some((other) => values.has(other));
  // systeminformation gives a board, a chassis and a battery a maker and a model too.
  const isSystem = (/(?:^|\.)system$/.test(name) && values.has("uuid")) || (values.has("sku") && values.has("virtual"));
  const isComputer = values.get("class") === "system" && values.has("claimed") && !values.has("physid");
  if (/^(?:sys|system|hardware)vendor$/.test(key)) return "sys_vendor";
  if (key === "biosvendor" || (key === "vendor" && /(?:^|\.)bios$/.test(name))) return "bios_vendor";
  if (key === "biosversion" || (key === "version" && /(?:^|\.)bios$/.test(name))) return "bios_version";
  // In facter's output `hardwaremodel` is the architecture, so it counts only next to `hardwarevendor`.
  if (values.has("hardwarevendor") && key === "hardwaremodel") return "product_name";
  if (values.has("hardwarevendor") && key === "firmwareversion") return "bios_version";
  if ((key === "manufacturer" && (isInInventory || isSystem)) || (key === "vendor" && isComputer)) return "sys_vendor";
  if ((key === "productname" && isInInventory) || (key === "model" && isSystem)) return "product_name";
  if ((key === "name" && name.endsWith("dmi.product")) || (key === "product" && isComputer)) return "product_name";
  return (key === "productversion" && isInInventory) || (key === "version" && isSystem) ? "product_version" : undefined;
}

function isRelease({ key, hasToolPrefix, group: { name, values } }: Pair): boolean {
  return (
    key === "kernelrelease" ||
    (key === "kernel" && (hasToolPrefix || values.has("distro"))) ||
    (key === "release" && /(?:^|\.)(?:kernel|nodeunameinfo)$/.test(name))
  );
}

function virtualization({ key, value, group: { name, values } }: Pair): string | undefined {
  const word = value.toLowerCase();
  const role = values.get(key === "system" ? "role" : "virtualizationrole");
  // These tools say `kvm` of a machine that could run guests too, and only the role tells which is meant.
  if (/^virtualization(?:type|system)$/.test(key) || (key === "system" && name.endsWith("virtualization")))
    return role === "guest" || (!role && /^(?:docker|podman|vmware)$/.test(word)) ? word : undefined;
  // A plain `xen` may be the host's own domain.
  const isNamed = (key === "virtual" && word !== "xen") || (key === "virtualhost" && values.has("virtual"));
  return isNamed ? (VIRTUAL_SYNONYMS.get(word) ?? word) : undefined;
}

function recorderOf(pair: Pair): Fact["record"] | undefined {
  const { key, value, group } = pair;
  const label = key === "data" ? group.values.get("field") : undefined;
  if (label?.endsWith(":")) return (builder) => knownLabel(respelled(`${label} ${value}`), new ParseContext(builder));
  if (!NAME.test(value)) return undefined;
  const field = dmiField(pair);
  if (field) return (builder) => builder.merge(DMI, "", { [field]: storedAttribute("text", redactText(value)) });
  if (isRelease(pair)) return (builder) => recordRelease(value, builder);
  const word = virtualization(pair);
  return word ? (builder) => recordVirtualization(word, builder) : undefined;
}

/** The facts in some lines, by the position of the line. */
export function factsIn(texts: readonly string[]): Map<number, Fact[]> {
  const facts = new Map<number, Fact[]>();
  if (!texts.some((text) => MAY_HOLD_FACT.test(text))) return facts;
  const headings = texts.flatMap((text, i) => (HOST_HEADING.test(text) ? i : [])).reverse();
  const seen = new Set<string>();
  for (const pair of pairsIn(texts)) {
    const record = recorderOf(pair);
    if (!record) continue;
    const { line, key, hasToolPrefix, group } = pair;
    const id = `${group.name} ${hasToolPrefix} ${key} ${group.values.get("field")}`;
    // lscpu repeats its labels for each kind of core.
    let startsBox = seen.has(id) && key !== "data";
    for (; (headings.at(-1) ?? texts.length) <= line; headings.pop()) startsBox = true;
    if (startsBox) seen.clear();
    seen.add(id);
    if (!facts.has(line)) facts.set(line, []);
    facts.get(line)?.push({ startsBox, record });
  }
  return facts;
}

/** Whether nothing but such a tool could have printed the output. */
export function printsOnlyDumps(steps: readonly Step[]): boolean {
  const isTool = ({ program, args }: Step): boolean =>
    (TOOLS.test(program) && !args.includes("-a")) || (program === "npx" && args.includes("systeminformation"));
  const isFormatter = ({ program, pipe = "" }: Step): boolean => program === "filter" && /^jq(?: \.)?$/.test(pipe);
  const others = steps.filter((step) => !isTool(step) && !isFormatter(step));
  return !steps.length || (steps.some(isTool) && others.every((step) => outputKindOf(step).kind === "quiet"));
}

/** Whether JSON is such a dump, and no wrapper around a command's output. */
export function isDump(json: string): boolean {
  const isWrapper = /"(?:stdout|output|aggregated_output|content|cell_type|command|cmd|log)"\s*:\s*["[]/.test(json);
  return !isWrapper && factsIn(json.split("\n")).size > 0;
}
