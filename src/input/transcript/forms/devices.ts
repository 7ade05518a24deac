import { ACPI_DEVICE, ACPI_TABLE } from "../../../sources/acpi.ts";
import { NODE, PLATFORM_DEVICE } from "../../../sources/device-tree.ts";
import { XEN } from "../../../sources/hypervisor.ts";
import { PCI } from "../../../sources/pci.ts";
import { storedLines } from "../../../sources/stored-lines.ts";
import { VIRTIO } from "../../../sources/virtio.ts";
import { splitWords } from "../../../util/text.ts";
import type { CaptureBuilder } from "../capture-builder.ts";
import { greppedAttribute, once, oneLineFile, type PastedBySource } from "../line-readers.ts";
import { type LineReader, shaped } from "../parse-context.ts";

/** `/sys/bus/virtio/devices/virtio0/vendor:0x1af4` */
function recordAttribute(path: string, value: string, builder: CaptureBuilder): boolean {
  const [, name, file] = /(virtio(?:\d+|\*)|virtio\/devices\/\*)\/(vendor|device)$/.exec(path) ?? [];
  if (!name || !/^0x[0-9a-f]{4,8}$/.test(value)) return false;
  return builder.merge(
    VIRTIO,
    name.includes("*") ? `${file}${value}` : name,
    file === "vendor" ? { vendor: value } : { device: value },
  );
}

/** A virtio device that lspci shows. */
export function recordPciVirtio(slot: string, builder: CaptureBuilder): void {
  builder.merge(VIRTIO, slot, { vendor: "0x1af4" });
}

/** The devices that identify a VMM, by their names in lspci. A vendor alone does not, as VMMs emulate others' cards. */
const PCI_NAMES: [RegExp, string][] = [
  [/VirtualBox Guest Service/, "80ee:cafe"],
  [/Intel Corporation Device 0d57/, "8086:0d57"],
  [/Apple Inc\. Device 1a05/, "106b:1a05"],
];

/** `00:00.0 Host bridge [0600]: Intel Corporation Device [8086:0d57]` from lspci, or a modalias: `pci:v00008086d...` */
const pciLine: LineReader = (text, { builder }) => {
  const alias = /^pci:v0000(\w{4})d0000(\w{4})sv0000(\w{4})sd0000(\w{4})/
    .exec(text)
    ?.slice(1)
    .map((id) => `0x${id.toLowerCase()}`);
  if (alias)
    return builder.add(
      "pci",
      PCI.format({ vendor: alias[0], device: alias[1], subvendor: alias[2], subdevice: alias[3] }),
    );
  if (!/^(?:0000:)?[0-9a-f]{2}:[0-9a-f]{2}\.\d /.test(text)) return false;
  const [, vendor, device] =
    /[ []([0-9a-f]{4}):([0-9a-f]{4})\b/.exec(` ${PCI_NAMES.find(([name]) => name.test(text))?.[1] ?? text}`) ?? [];
  if (vendor) builder.add("pci", PCI.format({ vendor: `0x${vendor}`, device: `0x${device}` }));
  if (vendor === "1af4" || /Red Hat, Inc\.? Virtio/i.test(text)) recordPciVirtio(splitWords(text)[0] ?? "", builder);
  return true;
};

/** `/sys/bus/acpi/devices/ACPI0013:00/path:\_SB_.GED_` */
function recordAcpiAttribute(path: string, value: string, builder: CaptureBuilder): boolean {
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

const CLOCKSOURCES = /^(?:(?:kvm-clock|tsc|hpet|acpi_pm|xen|arch_sys_counter|hyperv_\w+) ?)+$/;

/** `24: 1 0 IO-APIC 5-edge ACPI:Ged` */
const pastedRow: LineReader = (text, context) => {
  if (!/^\d+: +\d+ .*[A-Za-z]/.test(text) || !context.expects([], /^\/proc\/interrupts$/)) return false;
  const [line] = storedLines("interrupts", [text], context.builder.plan);
  // The key is the IRQ number, so a later count replaces an earlier one.
  return line ? context.builder.add("interrupts", line, splitWords(text)[0]) : context.steps.length > 0;
};

export const PASTED_DEVICES: PastedBySource = {
  virtio: {
    lines: [greppedAttribute(recordAttribute)],
    file: (path) =>
      /^\/sys\/.*virtio.*\/(?:vendor|device)$/.test(path)
        ? shaped((text, { builder }) => recordAttribute(path, text, builder))
        : undefined,
    listing(directory, names, builder) {
      if (directory.endsWith("/virtio/devices"))
        for (const name of names) if (/^virtio\d+$/.test(name)) builder.merge(VIRTIO, name, { name });
    },
  },
  pci: { lines: [pciLine] },
  "acpi-tables": {
    file: (path) =>
      path.startsWith("/sys/firmware/acpi/tables/") ? shaped((text, context) => knownId(text, context)) : undefined,
    commands: {
      dmesg: ({ pipe }) => (pipe?.includes("ACPI") ? [shaped((text, context) => knownId(text, context))] : []),
    },
  },
  "acpi-devices": {
    lines: [greppedAttribute(recordAcpiAttribute)],
    file: (path) =>
      /^\/sys\/.*acpi\/devices/.test(path)
        ? (text, { builder }) => recordAcpiAttribute(path, text, builder)
        : undefined,
    listing(directory, names, builder) {
      if (!/(?:acpi|platform)\/devices$/.test(directory)) return;
      for (const name of names) if (/^\w+:\w\w$/.test(name)) builder.merge(ACPI_DEVICE, name, { name });
    },
  },
  "device-tree": {
    file: (path) =>
      /device-?tree\/.*(?:compatible|model)$/.test(path)
        ? once(/^[\w-]+,[\w, .-]+$/, (compatible, builder) => builder.merge(NODE, compatible, { compatible }))
        : undefined,
    listing(directory, names, builder) {
      if (!/device-?tree(?:\/base)?$/.test(directory)) return;
      for (const name of names) if (/^[\w@,-]+$/.test(name)) builder.merge(NODE, name, { name });
    },
  },
  "platform-devices": {
    listing(directory, names, builder) {
      if (!/platform\/devices$/.test(directory)) return;
      for (const name of names) if (/^\w+\.\w+$/.test(name)) builder.merge(PLATFORM_DEVICE, name, { name });
    },
  },
  xen: {
    file: (path) =>
      path === "/sys/hypervisor/type" ? once(/^xen$/, (type, builder) => builder.merge(XEN, "", { type })) : undefined,
  },
  "xen-capabilities": { file: oneLineFile("xen-capabilities", /^control_d$/) },
  // The clock in use is one of those available.
  clocksource: {
    file: (path) => oneLineFile("clocksource", CLOCKSOURCES)(path.replace("current_clock", "available_clock")),
  },
  interrupts: { looseLines: [pastedRow] },
};
