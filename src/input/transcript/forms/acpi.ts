import { ACPI_DEVICE, ACPI_TABLE } from "../../../sources/acpi.ts";
import type { Draft } from "../draft.ts";
import type { LineReader } from "../exchange.ts";
import { shaped } from "../exchange.ts";
import type { PastedBySource } from "../line-readers.ts";
import { greppedAttribute } from "../line-readers.ts";

function recordAttribute(path: string, value: string, draft: Draft): boolean {
  const [, device, attribute] = /acpi\/devices\/([^/]+)\/(path|hid)$/.exec(path) ?? [];
  if (!device || !/^[\w\\.]{1,60}$/.test(value)) return false;
  const values = attribute === "hid" ? { name: value } : { name: device, path: value };
  return draft.merge(ACPI_DEVICE, device.includes("*") ? value : device, values);
}

/** A piece of a table's header. Its ids run into each other, so only one that a signature spells out is kept. */
const knownId: LineReader = (text, { draft }) => {
  const oem = draft.plan.acpiIds.find((id) => text.slice(0, 80).includes(id));
  return oem !== undefined && draft.add("acpi-tables", ACPI_TABLE.format({ oem }));
};

export const ACPI_FORMS: PastedBySource = {
  "acpi-tables": {
    file: (path) =>
      path.startsWith("/sys/firmware/acpi/tables/") ? shaped((text, exchange) => knownId(text, exchange)) : undefined,
    commands: {
      dmesg: ({ pipe }) => (pipe?.includes("ACPI") ? [shaped((text, exchange) => knownId(text, exchange))] : []),
    },
  },
  "acpi-devices": {
    lines: [greppedAttribute(recordAttribute)],
    file: (path) =>
      /^\/sys\/.*acpi\/devices/.test(path) ? (text, { draft }) => recordAttribute(path, text, draft) : undefined,
    listing(directory, names, draft) {
      if (!/(?:acpi|platform)\/devices$/.test(directory)) return;
      for (const name of names) if (/^\w+:\w\w$/.test(name)) draft.merge(ACPI_DEVICE, name, { name });
    },
  },
};
