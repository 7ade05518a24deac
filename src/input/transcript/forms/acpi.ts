import { ACPI_DEVICE, ACPI_TABLE } from "../../../sources/acpi.ts";
import type { CaptureBuilder } from "../capture-builder.ts";
import { greppedAttribute, type PastedBySource } from "../line-readers.ts";
import { type LineReader, shaped } from "../parse-context.ts";

/** `/sys/bus/acpi/devices/ACPI0013:00/path:\_SB_.GED_` */
function recordAttribute(path: string, value: string, builder: CaptureBuilder): boolean {
  const [, device, attribute] = /acpi\/devices\/([^/]+)\/(path|hid)$/.exec(path) ?? [];
  if (!device || !/^[\w\\.]{1,60}$/.test(value)) return false;
  const values = attribute === "hid" ? { name: value } : { name: device, path: value };
  return builder.merge(ACPI_DEVICE, device.includes("*") ? value : device, values);
}

/** Text from a table's header, such as `FIRECKFCVMFADT`. Its ids run together, so only one from a signature is kept. */
const knownId: LineReader = (text, { builder }) => {
  const oem = builder.plan.acpiIds.find((id) => text.slice(0, 80).includes(id));
  return oem !== undefined && builder.add("acpi-tables", ACPI_TABLE.format({ oem }));
};

export const ACPI_FORMS: PastedBySource = {
  "acpi-tables": {
    file: (path) =>
      path.startsWith("/sys/firmware/acpi/tables/") ? shaped((text, context) => knownId(text, context)) : undefined,
    commands: {
      dmesg: ({ pipe }) => (pipe?.includes("ACPI") ? [shaped((text, context) => knownId(text, context))] : []),
    },
  },
  "acpi-devices": {
    lines: [greppedAttribute(recordAttribute)],
    file: (path) =>
      /^\/sys\/.*acpi\/devices/.test(path) ? (text, { builder }) => recordAttribute(path, text, builder) : undefined,
    listing(directory, names, builder) {
      if (!/(?:acpi|platform)\/devices$/.test(directory)) return;
      for (const name of names) if (/^\w+:\w\w$/.test(name)) builder.merge(ACPI_DEVICE, name, { name });
    },
  },
};
