import { ACPI_DEVICE, ACPI_TABLE } from "../../../sources/acpi.ts";
import { NODE, PLATFORM_DEVICE } from "../../../sources/device-tree.ts";
import { XEN } from "../../../sources/hypervisor.ts";
import { PCI } from "../../../sources/pci.ts";
import { VIRTIO } from "../../../sources/virtio.ts";
import { splitWords } from "../../../util/text.ts";
import type { CaptureBuilder } from "../capture-builder.ts";
import { filesMatching, greppedAttribute, listedDevices, once, oneLineFile, type Pasted } from "../line-readers.ts";
import { type LineReader, shaped } from "../parse-context.ts";

/** `/sys/bus/virtio/devices/virtio0/vendor:0x1af4` */
function recordVirtioAttribute(path: string, value: string, builder: CaptureBuilder): boolean {
  const [, name, file = ""] = /(virtio(?:\d+|\*)|virtio\/devices\/\*)\/(vendor|device)$/.exec(path) ?? [];
  if (!name || !/^0x[0-9a-f]{4,8}$/.test(value)) return false;
  return builder.merge(VIRTIO, name.includes("*") ? `${file}${value}` : name, { [file]: value });
}

/** The devices that identify a VMM, by their names in lspci. A vendor alone does not, as VMMs emulate others' cards. */
const PCI_NAMES: [RegExp, string][] = [
  [/VirtualBox Guest Service/, "80ee:cafe"],
  [/Intel Corporation Device 0d57/, "8086:0d57"],
  [/Apple Inc\. Device 1a05/, "106b:1a05"],
];

/** `pci:v00008086d00000D57sv00000000sd00000000bc06sc00i00` */
const pciModalias: LineReader = (text, { builder }) => {
  const ids = /^pci:v0000(\w{4})d0000(\w{4})sv0000(\w{4})sd0000(\w{4})/.exec(text)?.slice(1) ?? [];
  const [vendor, device, subvendor, subdevice] = ids.map((id) => `0x${id.toLowerCase()}`);
  return vendor !== undefined && builder.add("pci", PCI.format({ vendor, device, subvendor, subdevice }));
};

/** `00:00.0 Host bridge [0600]: Intel Corporation Device [8086:0d57]` */
const lspciRow: LineReader = (text, { builder }) => {
  if (!/^(?:0000:)?[0-9a-f]{2}:[0-9a-f]{2}\.\d /.test(text)) return false;
  const [, vendor, device] =
    /[ []([0-9a-f]{4}):([0-9a-f]{4})\b/.exec(` ${PCI_NAMES.find(([name]) => name.test(text))?.[1] ?? text}`) ?? [];
  if (vendor) builder.add("pci", PCI.format({ vendor: `0x${vendor}`, device: `0x${device}` }));
  if (vendor === "1af4" || /Red Hat, Inc\.? Virtio/i.test(text))
    builder.merge(VIRTIO, splitWords(text)[0] ?? "", { vendor: "0x1af4" });
  return true;
};

/** `/sys/bus/acpi/devices/ACPI0013:00/path:\_SB_.GED_` */
function recordAcpiAttribute(path: string, value: string, builder: CaptureBuilder): boolean {
  const [, device, attribute] = /acpi\/devices\/([^/]+)\/(path|hid)$/.exec(path) ?? [];
  if (!device || !/^[\w\\.]{1,60}$/.test(value)) return false;
  const values = attribute === "hid" ? { name: value } : { name: device, path: value };
  return builder.merge(ACPI_DEVICE, device.includes("*") ? value : device, values);
}

function acpiAttributeReply(path: string): LineReader {
  return (text, { builder }) => recordAcpiAttribute(path, text, builder);
}

/** Text from a table's header, such as `FIRECKFCVMFADT`. Its ids run together, so only one from a signature is kept. */
function acpiHeaderReply(): LineReader {
  return shaped((text, { builder }) => {
    const oem = builder.plan.acpiIds.find((id) => text.slice(0, 80).includes(id));
    return oem !== undefined && builder.add("acpi-tables", ACPI_TABLE.format({ oem }));
  });
}

const CLOCKSOURCES = /^(?:(?:kvm-clock|tsc|hpet|acpi_pm|xen|arch_sys_counter|hyperv_\w+) ?)+$/;

export const PASTED_DEVICES: Pasted = {
  lines: [greppedAttribute(recordAcpiAttribute), greppedAttribute(recordVirtioAttribute), pciModalias, lspciRow],
  commands: { dmesg: ({ pipe }) => (pipe?.includes("ACPI") ? [acpiHeaderReply()] : []) },
  files: [
    filesMatching(/^\/sys\/firmware\/acpi\/tables\//, acpiHeaderReply),
    filesMatching(/^\/sys\/.*acpi\/devices/, acpiAttributeReply),
    filesMatching(/device-?tree\/.*(?:compatible|model)$/, () =>
      once(/^[\w-]+,[\w, .-]+$/, (compatible, builder) => builder.merge(NODE, compatible, { compatible })),
    ),
    filesMatching(/^\/sys\/.*virtio.*\/(?:vendor|device)$/, (path) =>
      shaped((text, { builder }) => recordVirtioAttribute(path, text, builder)),
    ),
    filesMatching(/^\/sys\/hypervisor\/type$/, () =>
      once(/^xen$/, (type, builder) => builder.merge(XEN, "", { type })),
    ),
    oneLineFile("xen-capabilities", /^control_d$/),
    // The clock in use is one of those available.
    (path) => oneLineFile("clocksource", CLOCKSOURCES)(path.replace("current_clock", "available_clock")),
  ],
  listings: [
    listedDevices(ACPI_DEVICE, /(?:acpi|platform)\/devices$/, /^\w+:\w\w$/),
    listedDevices(NODE, /device-?tree(?:\/base)?$/, /^[\w@,-]+$/),
    listedDevices(PLATFORM_DEVICE, /platform\/devices$/, /^\w+\.\w+$/),
    listedDevices(VIRTIO, /\/virtio\/devices$/, /^virtio\d+$/),
  ],
};
