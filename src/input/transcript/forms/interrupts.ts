import { storedLines } from "../../../sources/stored-lines.ts";
import { splitWords } from "../../../util/text.ts";
import type { LineReader } from "../exchange.ts";
import type { PastedBySource } from "../line-readers.ts";

const pastedRow: LineReader = (text, exchange) => {
  if (!/^\d+: +\d+ .*[A-Za-z]/.test(text) || !exchange.expects([], /^\/proc\/interrupts$/)) return false;
  const [line] = storedLines("interrupts", [text], exchange.draft.plan);
  // Shown twice, the later count stands.
  return line ? exchange.draft.add("interrupts", line, splitWords(text)[0]) : exchange.steps.length > 0;
};

export const INTERRUPTS_FORMS: PastedBySource = {
  interrupts: { looseLines: [pastedRow] },
};
