import { VIRTIO } from "../../../sources/virtio.ts";
import type { CaptureBuilder } from "../capture-builder.ts";
import { greppedAttribute, type PastedBySource } from "../line-readers.ts";
import { shaped } from "../parse-context.ts";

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

export const VIRTIO_FORMS: PastedBySource = {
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
};
