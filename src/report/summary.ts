import { UNNAMED_VMMS } from "../analyze/stack.ts";
import type { Claim, Verdict, VmmClaim } from "../analyze/types.ts";
import type { LayoutId } from "../catalogue/types.ts";
import { compact } from "../util/text.ts";
import { describeSeal } from "./seal-words.ts";
import type { ReportRoles } from "./types.ts";

/** Each layout's name in a sentence, and what it means. */
const LAYOUT_WORDS: Record<LayoutId, [name: string, meaning?: string]> = {
  "sealed-operator": ["a sealed operator"],
  "rented-surface": ["a rented surface", "it runs what a backend sends, with no harness found inside"],
  "resident-harness": ["a resident harness", "the agent's loop runs inside, beside you"],
  "local-wrapper": ["a local wrapper", "a jail around single commands"],
  "plain-compute": ["plain compute", "no control agent or harness is in view"],
  "no-sandbox": ["no sandbox"],
  undetermined: ["undetermined"],
};

/** Whether the name is a product's, which keeps its case at the start of a sentence, and not a phrase of ours. */
export function isProduct({ id }: { id: string }): boolean {
  return ![...UNNAMED_VMMS, "oci"].includes(id);
}

export function nameWithVersion({ name, version: { from, to } = {} }: Pick<VmmClaim, "name" | "version">): string {
  if (from && to) return `${name} ${from === to ? from : `${from} to ${to}`}`;
  if (from) return `${name} ${from} or later`;
  return to ? `${name} ${to} or earlier` : name;
}

function describeVm(vmm: VmmClaim<unknown>): string {
  if (vmm.id === "other") return vmm.name;
  return vmm.id === "microvm" ? "an unnamed microVM" : `a VM on ${nameWithVersion(vmm)}`;
}

/** The layers from the inside out, as in "systemd-nspawn inside Cloud Hypervisor". */
export function describeStack({ vmm, containers }: Pick<Verdict<unknown>, "vmm" | "containers">): string {
  const inside = containers
    .map(({ name }) => name)
    .reverse()
    .join(" inside ");
  if (vmm.id === "unknown")
    return inside ? `${inside}, on a machine that is not visible` : "a box whose isolation could not be told";
  if (vmm.id === "none") return inside ? `${inside} on bare metal` : "a machine with no sign of a hypervisor";
  return compact([inside, describeVm(vmm)]).join(" inside ");
}

/** The answer in a few sentences, hedged as far as the confidence demands. */
export function summarize(verdict: Verdict, roles: ReportRoles): string {
  const { vmm, containers, platforms, layout } = verdict;
  const hedged = (claims: readonly Claim[]): string =>
    claims.every(({ id, confidence }) => confidence === "high" || id === "unknown") ? "" : "probably ";
  const platform = platforms.map(({ name }) => name).reverse();
  const owner = platform.length ? `. The platform is ${hedged(platforms)}${platform.join(", on ")}` : "";
  const hedge =
    layout.id === "undetermined" ? "is" : { high: "is", medium: "is probably", low: "may be" }[layout.confidence];
  const lead = layout.basis === "catalogue" ? "By the catalogue, its layout" : "Its layout";
  const [name, fixedMeaning] = LAYOUT_WORDS[layout.id];
  const meaning = layout.id === "sealed-operator" ? describeSeal(roles) : fixedMeaning;
  const clause = meaning && layout.basis !== "catalogue" ? `${name}: ${meaning}` : name;
  return `This is ${hedged([vmm, ...containers])}${describeStack(verdict)}${owner}. ${lead} ${hedge} ${clause}.`;
}
