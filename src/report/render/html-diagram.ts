import type { Diagram, DiagramEdge, DiagramNode } from "../document.ts";
import { escapeMarkup as text } from "./escape.ts";

// A page has no script to lay out a graph, so each arrow names the node that it leaves or reaches.

function card({ kind, label }: DiagramNode, lead = ""): string {
  return `<div class="card ${kind}">${lead && `<small>${text(lead)}</small> `}${text(label)}</div>`;
}

function processTree(processes: readonly DiagramNode[], parent?: string): string {
  const items = processes
    .filter((node) => node.parent === parent)
    .map((node) => `<li>${card(node, parent ? "starts" : "")}${processTree(processes, node.id)}</li>`);
  return items.length ? `<ul class="tree">${items.join("")}</ul>` : "";
}

export function htmlDiagram({ layers, nodes, edges }: Diagram): string {
  const labelOf = (id: string): string => nodes.find((node) => node.id === id)?.label.replace(/ \(.*/, "") ?? "";
  const edgeTo = ({ id }: DiagramNode): DiagramEdge | undefined => edges.find(({ to }) => to === id);
  const ofKind = (...kinds: DiagramNode["kind"][]): DiagramNode[] => nodes.filter(({ kind }) => kinds.includes(kind));
  const arrow = (words: string): string => `<p class="channel">↓ ${text(words)}</p>`;
  const entering = (node: DiagramNode): string => {
    const { to = "", label } = edges.find(({ from }) => from === node.id) ?? {};
    return card(node) + arrow(`to ${labelOf(to)}${label ? `, on ${label}` : ""}`);
  };
  const leaving = (node: DiagramNode): string =>
    `<div>${arrow(`from ${labelOf(edgeTo(node)?.from ?? "")}`)}${card(node)}</div>`;
  const disks = ofKind("disk").map((node) => card(node));
  const inside = [
    processTree(ofKind("operator", "harness", "tenant")),
    disks.length ? `<div class="cards">${disks.join("")}</div>` : "",
    ...ofKind("service").map(leaving),
  ].join("");
  const box = layers.reduceRight(
    (inner, layer) => `<div class="layer"><strong>${text(layer)}</strong>${inner}</div>`,
    inside,
  );
  const above = ofKind("outside").filter((node) => !edgeTo(node));
  const below = ofKind("outside").filter(edgeTo);
  return `<figure class="diagram">${above.map(entering).join("")}${box}${below.map(leaving).join("")}</figure>`;
}
