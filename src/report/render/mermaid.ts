import type { Diagram, DiagramNode } from "../document.ts";
import { escapeInvisible } from "./escape.ts";

/** All but plain characters, and a `-`, `_` or `.` inside a word. The dot of `www.` would make a link. */
const SYNTAX = /^ |[^A-Za-z0-9 ,/()'_.-]|(?<![A-Za-z0-9])[_.-]|[_.-](?![A-Za-z0-9])|(?<=www)\./giu;

/** Mermaid reads Markdown, HTML and its own syntax in labels, so those characters become entities. */
function label(text: string): string {
  return `"${escapeInvisible(text).replace(SYNTAX, (char) => `#${char.codePointAt(0)};`) || "?"}"`;
}

function shape({ id, kind, label: text }: DiagramNode): string {
  if (kind === "disk") return `${id}[(${label(text)})]`;
  return kind === "outside" ? `${id}([${label(text)}])` : `${id}[${label(text)}]`;
}

export function mermaidLines({ layers, nodes, edges }: Diagram): string[] {
  const indent = (depth: number): string => "  ".repeat(depth + 1);
  return [
    "flowchart TB",
    ...nodes.flatMap((node) => (node.kind === "outside" ? `  ${shape(node)}` : [])),
    ...layers.map((layer, depth) => `${indent(depth)}subgraph layer${depth}[${label(layer)}]`),
    ...nodes.flatMap((node) => (node.kind === "outside" ? [] : indent(layers.length) + shape(node))),
    ...layers.map((_, depth) => `${indent(depth)}end`).reverse(),
    ...nodes.flatMap(({ id, parent }) => (parent ? `  ${parent} -->|starts| ${id}` : [])),
    ...edges.map(({ from, to, label: text, isStorage }) =>
      isStorage ? `  ${from} -.- ${to}` : `  ${from} ==>${text ? `|${label(text)}|` : ""} ${to}`,
    ),
  ];
}
