import type { StackDiagram } from "../document.ts";
import { escapeInvisible } from "./escape.ts";

/** Mermaid reads Markdown, HTML and its own syntax in labels, so all but the plainest characters become entities. */
function label(text: string): string {
  return `"${escapeInvisible(text).replace(/[^A-Za-z0-9 ,/()]|^ /gu, (char) => `#${char.codePointAt(0)};`) || "?"}"`;
}

export function mermaidStack({ layers, actors, outside, disks, gateway, model }: StackDiagram): string[] {
  const indent = (depth: number): string => "  ".repeat(depth + 1);
  const firstOf = (role: string): string | undefined => {
    const index = actors.findIndex((actor) => actor.role === role);
    return index < 0 ? undefined : `actor${index}`;
  };
  const chain = ["operator", "harness", "tenant"].flatMap((role) => firstOf(role) ?? []);
  const caller = firstOf("harness") ?? chain.at(-1);
  const fromHarness = gateway ? "gateway" : caller;
  const withoutHarness = outside ? "outside" : caller;
  const modelClient = firstOf("harness") ? fromHarness : withoutHarness;
  return [
    "flowchart TB",
    ...(outside ? [`  outside([${label(outside.label)}])`] : []),
    ...layers.map((layer, depth) => `${indent(depth)}subgraph layer${depth}[${label(layer)}]`),
    ...actors.map((actor, i) => `${indent(layers.length)}actor${i}[${label(actor.label)}]`),
    ...disks.map((disk, i) => `${indent(layers.length)}disk${i}[(${label(disk.label)})]`),
    ...layers.map((_, depth) => `${indent(depth)}end`).reverse(),
    ...(outside ? [`  outside -->|${label(outside.channel)}| ${chain[0]}`] : []),
    ...(chain.length > 1 ? [`  ${chain.join(" --- ")}`] : []),
    ...actors.flatMap(({ role }, i) => (firstOf(role) === `actor${i}` ? [] : `  ${firstOf(role)} -.- actor${i}`)),
    ...disks.map(
      ({ isReadOnly }, i) => `  ${isReadOnly ? (firstOf("harness") ?? chain[0]) : chain.at(-1)} -.- disk${i}`,
    ),
    ...(gateway ? [`  ${caller} --> gateway{{${label(gateway)}}}`] : []),
    ...(model ? [`  ${modelClient} --> model([${label(model)}])`] : []),
  ];
}
