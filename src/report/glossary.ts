import { probes } from "../catalogue/probes.ts";
import type { Block, Section, Text } from "./document.ts";

/** How a term is written in a sentence: `pid-1` is PID 1, and a plural is the same term. */
export function termPattern(term: string): RegExp {
  return new RegExp(`(?<![\\w/.-])${term.replace(/y$/, "(?:y|ie)").replaceAll("-", "[- ]")}(?:e?s)?(?![\\w/-])`, "i");
}

function proseOf(block: Block): Text[] {
  if (block.type === "paragraph") return [block.text];
  return block.type === "list" ? block.items : [];
}

/** The terms that some sections use, with what each means. */
export function glossaryFor(sections: readonly Section[]): Block {
  const words = sections
    .flatMap(({ blocks }) => blocks.flatMap(proseOf))
    .flat()
    .filter((span) => typeof span === "string")
    .join(" ");
  const terms = Object.entries(probes.terms).filter(([term]) => termPattern(term).test(words));
  return {
    type: "glossary",
    terms: terms.map(([term, text]) => ({ term, text })).sort((a, b) => (a.term < b.term ? -1 : 1)),
  };
}
