import type { Claim, VmmClaim } from "../../analyze/types.ts";
import { compact } from "../../util/text.ts";
import { type Box, isVm } from "../box.ts";

/** What people call the containers that are not just "a NAME container". */
const CONTAINER_NOUNS: Record<string, string> = {
  oci: "a container",
  gvisor: "a gVisor sandbox",
  kubernetes: "a Kubernetes pod",
  kata: "a Kata container",
  bubblewrap: "a bubblewrap sandbox",
  firejail: "a Firejail sandbox",
  nsjail: "an nsjail sandbox",
  landlock: "a Landlock sandbox",
  proot: "a PRoot sandbox",
  lxc: "an LXC container",
  wsl: "a WSL distribution",
  "apple-container": "an Apple container",
};

function withArticle(noun: string): string {
  return `${/^[aeiou]/i.test(noun) ? "an" : "a"} ${noun}`;
}

export function withoutArticle(noun: string): string {
  return noun.replace(/^an? /, "");
}

export function containerNoun({ id, name }: Claim): string {
  return CONTAINER_NOUNS[id] ?? withArticle(`${name} container`);
}

export function vmNoun({ id, name, isMinimal }: VmmClaim): string {
  if (id === "none") return "a physical machine";
  if (id === "other") return "a virtual machine";
  return id === "microvm" ? "a microVM" : withArticle(`${name} ${isMinimal ? "microVM" : "VM"}`);
}

/** The layers from the inside out, as in "a Podman container inside a QEMU VM". Empty if none is known. */
export function stackNoun(box: Box): string {
  const { vmm, containers } = box.verdict;
  const inside = containers.map(containerNoun).reverse().join(" inside ");
  return compact([inside, vmm.id !== "unknown" && vmNoun(vmm)]).join(isVm(box) ? " inside " : " on ");
}

/** The claims that `stackNoun` names. */
export function stackClaims({ verdict: { vmm, containers } }: Box): Claim[] {
  return vmm.id === "unknown" ? containers : [vmm, ...containers];
}
