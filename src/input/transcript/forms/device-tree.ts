import { NODE, PLATFORM_DEVICE } from "../../../sources/device-tree.ts";
import { once, type PastedBySource } from "../line-readers.ts";

export const DEVICE_TREE_FORMS: PastedBySource = {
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
};
