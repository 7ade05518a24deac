import { type Sources, tableRecord } from "../model/records.ts";
import { toHex } from "../util/text.ts";
import type { SourceModules } from "./shared/module.ts";
import { catBlocks, type Show } from "./shared/shown.ts";

export interface VirtioDevice {
  type: string;
  vendor?: string;
  transport?: "mmio" | "pci";
}

export const VIRTIO = tableRecord("virtio", { name: "plain", vendor: "plain", device: "plain", link: "plain" });

/** By device id, from include/uapi/linux/virtio_ids.h. */
const VIRTIO_TYPES: Record<number, string> = {
  1: "net",
  2: "block",
  3: "console",
  4: "rng",
  5: "balloon",
  8: "scsi",
  9: "9p",
  19: "vsock",
  24: "mem",
  26: "fs",
  27: "pmem",
};

/** `parent` is the device that it hangs from in sysfs, such as `0000:00:03.0` or `virtio-mmio.0`. */
function transportOf(vendor: string | undefined, parent = ""): VirtioDevice["transport"] {
  if (/^[0-9a-f]{4}:[0-9a-f]{2}:/.test(parent) || toHex(vendor, 4) === "1af4") return "pci";
  // Without a parent, as in a transcript, any other vendor id is taken to mean MMIO.
  return /LNRO|mmio|virtio/.test(parent) || toHex(vendor, 8) ? "mmio" : undefined;
}

export function virtioDevices(sources: Sources): VirtioDevice[] {
  return sources.records(VIRTIO).map(({ vendor, device, link }) => ({
    type: VIRTIO_TYPES[Number(device)] ?? "other",
    vendor: vendor && `0x${toHex(vendor, 8)}`,
    transport: transportOf(vendor, link),
  }));
}

const showVendor: Show = ({ sources }) => {
  const device = sources.records(VIRTIO).find(({ name }) => name);
  return device ? catBlocks([[`/sys/bus/virtio/devices/${device.name}/vendor`, device.vendor]]) : [];
};

export default { virtio: { records: [VIRTIO], show: showVendor } } satisfies SourceModules;
