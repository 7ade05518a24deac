import { storedLines } from "../../../sources/stored-lines.ts";
import { splitWords } from "../../../util/text.ts";
import type { PastedBySource } from "../line-readers.ts";
import type { LineReader } from "../parse-context.ts";

/** `24: 1 0 IO-APIC 5-edge ACPI:Ged` */
const pastedRow: LineReader = (text, context) => {
  if (!/^\d+: +\d+ .*[A-Za-z]/.test(text) || !context.expects([], /^\/proc\/interrupts$/)) return false;
  const [line] = storedLines("interrupts", [text], context.builder.plan);
  // The key is the IRQ number, so a later count replaces an earlier one.
  return line ? context.builder.add("interrupts", line, splitWords(text)[0]) : context.steps.length > 0;
};

export const INTERRUPTS_FORMS: PastedBySource = {
  interrupts: { looseLines: [pastedRow] },
};
