import { PCI } from "../../../sources/pci.ts";
import { splitWords } from "../../../util/text.ts";
import type { PastedBySource } from "../line-readers.ts";
import type { LineReader } from "../parse-context.ts";
import { recordPciVirtio } from "./virtio.ts";

/** The devices that identify a VMM, by their names in lspci. A vendor alone does not, as VMMs emulate others' cards. */
const PCI_NAMES: [RegExp, string][] = [
  [/VirtualBox Guest Service/, "80ee:cafe"],
  [/Intel Corporation Device 0d57/, "8086:0d57"],
  [/Apple Inc\. Device 1a05/, "106b:1a05"],
];

/** `00:00.0 Host bridge [0600]: Intel Corporation Device [8086:0d57]` from lspci, or a modalias: `pci:v00008086d...` */
const pciLine: LineReader = (text, { builder }) => {
  const alias = /^pci:v0000(\w{4})d0000(\w{4})sv0000(\w{4})sd0000(\w{4})/
    .exec(text)
    ?.slice(1)
    .map((id) => `0x${id.toLowerCase()}`);
  if (alias)
    return builder.add(
      "pci",
      PCI.format({ vendor: alias[0], device: alias[1], subvendor: alias[2], subdevice: alias[3] }),
    );
  if (!/^(?:0000:)?[0-9a-f]{2}:[0-9a-f]{2}\.\d /.test(text)) return false;
  const [, vendor, device] =
    /[ []([0-9a-f]{4}):([0-9a-f]{4})\b/.exec(` ${PCI_NAMES.find(([name]) => name.test(text))?.[1] ?? text}`) ?? [];
  if (vendor) builder.add("pci", PCI.format({ vendor: `0x${vendor}`, device: `0x${device}` }));
  if (vendor === "1af4" || /Red Hat, Inc\.? Virtio/i.test(text)) recordPciVirtio(splitWords(text)[0] ?? "", builder);
  return true;
};

export const PCI_FORMS: PastedBySource = {
  pci: { lines: [pciLine] },
};
