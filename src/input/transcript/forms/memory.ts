import { splitWords } from "../../../util/text.ts";
import { parseSize } from "../../../util/units.ts";
import type { LabelReader, PastedBySource } from "../line-readers.ts";

/** `Mem: 8142336 301244 ...` from `free`, in the unit that its flag selects. */
const freeRow: LabelReader = (value, context) => {
  const flag = context
    .step("free")
    ?.args.map((arg) => /^-\w*?([bmg])/.exec(arg)?.[1])
    .find(Boolean);
  const bytes = parseSize(splitWords(value)[0] ?? "", 1024 ** "bkmg".indexOf(flag ?? "k"));
  // BusyBox's top starts its line the same way, with what is used.
  return (
    bytes !== undefined &&
    !value.includes("used") &&
    context.builder.add("memory", `MemTotal: ${Math.round(bytes / 1024)} kB`, "")
  );
};

export const MEMORY_FORMS: PastedBySource = {
  memory: {
    labels: {
      MemTotal: (value, { builder }) =>
        parseSize(value) !== undefined && builder.add("memory", `MemTotal: ${value}`, ""),
      Mem: freeRow,
      "MiB Mem": (value, { builder }) =>
        /^[\d.]+ total/.test(value) &&
        builder.add("memory", `MemTotal: ${Math.round(Number.parseFloat(value) * 1024)} kB`, ""),
    },
  },
};
