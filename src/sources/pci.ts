import { tableRecord } from "../model/records.ts";
import type { Sources } from "../model/sources.ts";
import { toHex } from "../util/text.ts";
import type { SourceModules } from "./shared/module.ts";
import { isTypable, type Show } from "./shared/shown.ts";

export interface PciDevice {
  /** `vendor:device`, as lspci prints it. */
  id: string;
  subsystem?: string;
}

export const PCI = tableRecord("pci");

export function pciDevices(sources: Sources): PciDevice[] {
  return sources.records(PCI).map(({ vendor, device, subvendor, subdevice }) => ({
    id: `${toHex(vendor, 4)}:${toHex(device, 4)}`,
    subsystem: subvendor && `${toHex(subvendor, 4)}:${toHex(subdevice, 4)}`,
  }));
}

const showPci: Show = ({ sources, quoted }) => {
  const hex = (id: string | undefined): string | undefined => toHex(id, 8)?.toUpperCase();
  const telling = sources
    .records(PCI)
    .filter(
      ({ name, vendor, device, subvendor, subdevice }) =>
        isTypable(name) &&
        subvendor &&
        [`${toHex(vendor, 4)}:${toHex(device, 4)}`, `subsystem ${toHex(subvendor, 4)}:${toHex(subdevice, 4)}`].some(
          (id) => quoted.includes(id),
        ),
    );
  return telling.slice(0, 1).map(({ name, vendor, device, subvendor, subdevice }) => ({
    command: `cut -c-42 /sys/bus/pci/devices/${name}/modalias`,
    lines: [`pci:v${hex(vendor)}d${hex(device)}sv${hex(subvendor)}sd${hex(subdevice)}`],
  }));
};

export default { pci: { records: [PCI], show: showPci } } satisfies SourceModules;
