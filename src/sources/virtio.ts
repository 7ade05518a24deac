import { tableRecord } from "../model/records.ts";
import type { Sources } from "../model/sources.ts";
import { toHex } from "../util/text.ts";
import type { SourceModules } from "./shared/module.ts";
import { shownFiles } from "./shared/shown.ts";

// These are public: `facts` in a JSON report. scripts/facts-schema.ts is their schema.

export interface VirtioDevice {
  type: string;
  vendor?: string;
  transport?: "mmio" | "pci";
}

export const VIRTIO = tableRecord("virtio");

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

export function virtioDevices(sources: Sources): VirtioDevice[] {
  return sources.records(VIRTIO).map(({ vendor, device, link = "" }) => {
    const isPci = /^[0-9a-f]{4}:[0-9a-f]{2}:/.test(link) || toHex(vendor, 4) === "1af4";
    return {
      type: VIRTIO_TYPES[Number(device)] ?? "other",
      vendor: vendor && `0x${toHex(vendor, 8)}`,
      // Over PCI the vendor is a 16-bit subsystem id, and zero is not a valid one.
      transport: isPci ? "pci" : /LNRO|mmio|virtio/.test(link) || toHex(vendor, 8) ? "mmio" : undefined,
    };
  });
}

export default {
  virtio: {
    records: [VIRTIO],
    show: ({ sources }) =>
      sources
        .records(VIRTIO)
        .filter(({ name }) => name)
        .slice(0, 1)
        .map(({ name, vendor }) => shownFiles([[`/sys/bus/virtio/devices/${name}/vendor`, vendor]])),
  },
} satisfies SourceModules;
