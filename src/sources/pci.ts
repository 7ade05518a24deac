import { type Sources, tableRecord } from "../model/records.ts";
import { toHex } from "../util/text.ts";
import type { SourceModules } from "./shared/module.ts";
import { isShellSafe, type Show } from "./shared/shown.ts";

export interface PciDevice {
  /** `vendor:device`, as lspci prints it. */
  id: string;
  subsystem?: string;
}

export const PCI = tableRecord("pci", {
  name: "plain",
  vendor: "plain",
  device: "plain",
  subvendor: "plain",
  subdevice: "plain",
});

function pciId(vendor: string | undefined, device: string | undefined): string {
  return `${toHex(vendor, 4)}:${toHex(device, 4)}`;
}

export function pciDevices(sources: Sources): PciDevice[] {
  return sources.records(PCI).map(({ vendor, device, subvendor, subdevice }) => ({
    id: pciId(vendor, device),
    subsystem: subvendor && pciId(subvendor, subdevice),
  }));
}

const showPci: Show = ({ sources, quoted }) => {
  const hex = (id: string | undefined): string | undefined => toHex(id, 8)?.toUpperCase();
  for (const { name, vendor, device, subvendor, subdevice } of sources.records(PCI)) {
    const ids = [pciId(vendor, device), `subsystem ${pciId(subvendor, subdevice)}`];
    if (!isShellSafe(name) || !subvendor || !ids.some((id) => quoted.includes(id))) continue;
    const modalias = `pci:v${hex(vendor)}d${hex(device)}sv${hex(subvendor)}sd${hex(subdevice)}`;
    return [{ command: `cut -c-42 /sys/bus/pci/devices/${name}/modalias`, lines: [modalias] }];
  }
  return [];
};

export default { pci: { records: [PCI], show: showPci } } satisfies SourceModules;
