import { NODE, PLATFORM_DEVICE } from "../../../sources/device-tree.ts";
import type { PastedBySource } from "../line-readers.ts";
import { once } from "../line-readers.ts";

export const DEVICE_TREE_FORMS: PastedBySource = {
  "device-tree": {
    file: (path) =>
      /device-?tree\/.*(?:compatible|model)$/.test(path)
        ? once(/^[\w-]+,[\w, .-]+$/, (compatible, draft) => draft.merge(NODE, compatible, { compatible }))
        : undefined,
    listing(directory, names, draft) {
      if (!/device-?tree(?:\/base)?$/.test(directory)) return;
      for (const name of names) if (/^[\w@,-]+$/.test(name)) draft.merge(NODE, name, { name });
    },
  },
  "platform-devices": {
    listing(directory, names, draft) {
      if (!/platform\/devices$/.test(directory)) return;
      for (const name of names) if (/^\w+\.\w+$/.test(name)) draft.merge(PLATFORM_DEVICE, name, { name });
    },
  },
};
