import { commaList } from "../../../model/records.ts";
import { redactPath } from "../../../redact/values.ts";
import { DISK, SECTOR_BYTES } from "../../../sources/disks.ts";
import { unique } from "../../../util/text.ts";
import type { CaptureBuilder } from "../capture-builder.ts";
import type { PastedBySource } from "../line-readers.ts";
import { type LsblkRow, lsblkTable } from "../lsblk.ts";
import { recordMount } from "./mounts.ts";

function recordDisk({ name, dev, bytes, ro, type, parent, mountPoint }: LsblkRow, builder: CaptureBuilder): void {
  const size = bytes && Math.round(bytes / SECTOR_BYTES);
  // A volume on several disks is drawn under each.
  const earlier = commaList(builder.field(DISK, name, "slaves")?.toString());
  const slaves = parent && type !== "part" ? unique([...earlier, redactPath(parent)]).join(",") : undefined;
  if (bytes !== 0) builder.merge(DISK, name, { name: redactPath(name), dev, size, ro, type, slaves });
  if (mountPoint)
    recordMount({ at: mountPoint, source: `/dev/${name}`, options: ro === "1" ? ["ro"] : undefined }, builder);
}

export const DISKS_FORMS: PastedBySource = {
  disks: {
    lines: [lsblkTable(recordDisk)],
    listing(directory, names, builder) {
      if (directory === "/sys/block")
        for (const name of names)
          if (/^(?:[sv]d[a-z]+|nvme\d+n\d+|pmem\d+)$/.test(name)) builder.merge(DISK, name, { name });
    },
  },
};
