import { VIRTIO } from "../../../sources/virtio.ts";
import type { Draft } from "../draft.ts";
import { shaped } from "../exchange.ts";
import type { PastedBySource } from "../line-readers.ts";
import { greppedAttribute } from "../line-readers.ts";

function recordAttribute(path: string, value: string, draft: Draft): boolean {
  const [, name, file] = /(virtio(?:\d+|\*)|virtio\/devices\/\*)\/(vendor|device)$/.exec(path) ?? [];
  if (!name || !/^0x[0-9a-f]{4,8}$/.test(value)) return false;
  return draft.merge(
    VIRTIO,
    name.includes("*") ? `${file}${value}` : name,
    file === "vendor" ? { vendor: value } : { device: value },
  );
}

/** A virtio device that lspci shows. */
export function recordPciVirtio(slot: string, draft: Draft): void {
  draft.merge(VIRTIO, slot, { vendor: "0x1af4" });
}

export const VIRTIO_FORMS: PastedBySource = {
  virtio: {
    lines: [greppedAttribute(recordAttribute)],
    file: (path) =>
      /^\/sys\/.*virtio.*\/(?:vendor|device)$/.test(path)
        ? shaped((text, { draft }) => recordAttribute(path, text, draft))
        : undefined,
    listing(directory, names, draft) {
      if (directory.endsWith("/virtio/devices"))
        for (const name of names) if (/^virtio\d+$/.test(name)) draft.merge(VIRTIO, name, { name });
    },
  },
};
