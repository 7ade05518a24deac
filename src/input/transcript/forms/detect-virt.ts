import { DETECTED } from "../../../sources/detect-virt.ts";
import { splitWords } from "../../../util/text.ts";
import type { CaptureBuilder } from "../capture-builder.ts";
import type { Step } from "../commands.ts";
import type { PastedBySource } from "../line-readers.ts";
import type { LineReader } from "../parse-context.ts";

const VMS = splitWords(
  "kvm qemu amazon google microsoft xen vmware oracle apple bochs parallels bhyve uml zvm powervm acrn vm-other",
);
const CONTAINERS = splitWords(
  "docker podman lxc lxc-libvirt systemd-nspawn wsl proot openvz rkt pouch oci container-other",
);
/** virt-what's and lscpu's words for the same things. */
const SYNONYMS = new Map([
  ["hyperv", "microsoft"],
  ["virtualbox", "oracle"],
  ["xen-hvm", "xen"],
  ["xen-domu", "xen"],
]);

/** `none` proves nothing by itself: systemd says it of Firecracker on arm64 and of some containers. */
export function recordVirtualization(word: string, builder: CaptureBuilder): boolean {
  const name = SYNONYMS.get(word.toLowerCase()) ?? word.toLowerCase();
  if (VMS.includes(name)) builder.add("detect-virt", DETECTED.format({ vm: name }));
  else if (CONTAINERS.includes(name)) builder.add("detect-virt", DETECTED.format({ container: name }));
  else if (name === "none") builder.touch("detect-virt");
  else return false;
  return true;
}

/** systemd-detect-virt with SYSTEMD_LOG_LEVEL=debug: `Found VM virtualization kvm` */
const debugLine: LineReader = (text, { builder }) => {
  const found = /^Found (?:VM|container) virtualization ([\w-]+)/.exec(text)?.[1];
  return (
    (found !== undefined && recordVirtualization(found, builder)) ||
    /^Virtualization found, CPUID=|virtualization not found in /.test(text)
  );
};

function reply({ args }: Step): LineReader[] {
  const isAboutVm = !args.some((arg) => /^-c|^--(?:container|chroot)/.test(arg));
  const read: LineReader = (text, { builder }) =>
    text === "none" && isAboutVm
      ? builder.add("detect-virt", DETECTED.format({ vm: text }))
      : recordVirtualization(text, builder);
  return args.includes("--list") ? [] : [read];
}

export const DETECT_VIRT_FORMS: PastedBySource = {
  "detect-virt": {
    lines: [debugLine],
    commands: { "systemd-detect-virt": reply, "virt-what": reply },
    // hostnamectl's label. lscpu uses it for what the processor offers.
    labels: {
      Virtualization: (value, { builder }) => recordVirtualization(value, builder) || /^(?:VT-x|AMD-V)$/.test(value),
      // hostnamectl names a physical chassis only where systemd found no VM and no container.
      Chassis: (value, { builder }) =>
        /^(?:laptop|desktop|server|convertible|tablet)(?: \W+)?$/.test(value) &&
        builder.add("detect-virt", DETECTED.format({ vm: "none" })),
    },
  },
};
