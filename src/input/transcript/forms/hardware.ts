import { CPU } from "../../../sources/cpu.ts";
import { DETECTED } from "../../../sources/hypervisor.ts";
import { splitWords } from "../../../util/text.ts";
import { parseSize } from "../../../util/units.ts";
import type { CaptureBuilder } from "../capture-builder.ts";
import type { Step } from "../commands.ts";
import { once, type Pasted } from "../line-readers.ts";
import type { LabelReader, LineReader, ParseContext } from "../parse-context.ts";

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
  if (found && recordVirtualization(found, builder)) return true;
  return /^Virtualization found, CPUID=|virtualization not found in /.test(text);
};

function detectVirtReply({ args }: Step): LineReader[] {
  const isAboutVm = !args.some((arg) => /^-c|^--(?:container|chroot)/.test(arg));
  const read: LineReader = (text, { builder }) =>
    text === "none" && isAboutVm
      ? builder.add("detect-virt", DETECTED.format({ vm: text }))
      : recordVirtualization(text, builder);
  return args.includes("--list") ? [] : [read];
}

function recordFlags(flags: string, context: ParseContext, isWrapped = false): true {
  // lscpu breaks the list in the middle of words, so a missing flag proves nothing.
  const hasFlag = flags.replaceAll(" ", "").includes("hypervisor");
  const isWhole = !isWrapped && /^fpu .* lahf_lm\b/.test(flags) && !/\.\.\.|…/.test(flags);
  context.builder.merge(CPU, "", { hypervisor: hasFlag ? "yes" : isWhole ? "no" : undefined });
  context.next = (text) => {
    if (!context.mayContinueLine || flags.length > 8000 || !/^[a-z0-9_ ]+$/.test(text) || !/[_\d]/.test(text))
      return false;
    return recordFlags(`${flags} ${text}`, context, true);
  };
  return true;
}

const vendor: LabelReader = (value, { builder }) => builder.merge(CPU, "", { vendor: value });
const model: LabelReader = (value, { builder }) => builder.merge(CPU, "", { model: value });
const flags: LabelReader = (value, context) => value.startsWith("fpu") && recordFlags(value, context);

const hypervisor: LabelReader = (value, { builder }) => {
  recordVirtualization(value, builder);
  return builder.merge(CPU, "", { hypervisor: "yes" });
};

/** lscpu's labels in Chinese, Japanese, Korean, German, French, Spanish, Portuguese and Russian, after its own. */
const TRANSLATED_LABELS: [LabelReader, string][] = [
  [
    vendor,
    "Vendor ID|vendor_id|厂商 ID|供應商識別號|ベンダー ID|공급업체 ID|Anbieterkennung|Identifiant constructeur|ID de fabricante|ID de fornecedor|ID прроизводителя|ID производителя",
  ],
  [
    model,
    "Model name|model name|型号名称|モデル名|모델 이름|Modellname|Nom de modèle|Nombre del modelo|Nome do modelo|Имя модели",
  ],
  [flags, "Flags|flags|标记|フラグ|플래그|Markierungen|Drapeaux|Indicadores|Opções|Флаги"],
  [
    hypervisor,
    "Hypervisor vendor|超管理器厂商|Hypervisor 供應商|ハイパーバイザのベンダー|ハイパーバイザーベンダー|하이퍼바이저 공급업체|Hypervisor-Anbieter|Constructeur d'hyperviseur|Fabricante del hipervisor|Fabricante do hipervisor|Разработчик гипервизора",
  ],
];

/** `grep -c hypervisor /proc/cpuinfo`. Only x86 has the flag, so a count of none proves nothing. */
function flagCount({ args }: Step): LineReader[] {
  const isAsked = ["hypervisor", "/proc/cpuinfo"].every((arg) => args.includes(arg));
  return isAsked
    ? [once(/^(?:\d+|hypervisor)$/, (count, builder) => count === "0" || builder.merge(CPU, "", { hypervisor: "yes" }))]
    : [];
}

function recordMemory(size: string, builder: CaptureBuilder): true {
  return builder.add("memory", `MemTotal: ${size}`, "");
}

/** `Mem: 8142336 301244 ...` from `free`, in the unit that its flag selects. */
const freeRow: LabelReader = (value, context) => {
  const flag = context
    .step("free")
    ?.args.map((arg) => /^-\w*?([bmg])/.exec(arg)?.[1])
    .find(Boolean);
  const bytes = parseSize(splitWords(value)[0] ?? "", 1024 ** "bkmg".indexOf(flag ?? "k"));
  // BusyBox's top starts its line the same way, with what is used.
  if (bytes === undefined || value.includes("used")) return false;
  return recordMemory(`${Math.round(bytes / 1024)} kB`, context.builder);
};

export const PASTED_HARDWARE: Pasted = {
  lines: [debugLine],
  commands: {
    "systemd-detect-virt": detectVirtReply,
    "virt-what": detectVirtReply,
    grep: flagCount,
    nproc: () => [once(/^\d{1,4}$/, (count, builder) => builder.merge(CPU, "", { count }))],
  },
  labels: {
    // hostnamectl's label. lscpu uses it for what the processor offers.
    Virtualization: (value, { builder }) => recordVirtualization(value, builder) || /^(?:VT-x|AMD-V)$/.test(value),
    // hostnamectl names a physical chassis only where systemd found no VM and no container.
    Chassis: (value, { builder }) =>
      /^(?:laptop|desktop|server|convertible|tablet)(?: \W+)?$/.test(value) &&
      builder.add("detect-virt", DETECTED.format({ vm: "none" })),
    // lscpu's, and /proc/cpuinfo's
    "CPU(s)": (value, { builder }) => /^\d+$/.test(value) && builder.merge(CPU, "", { count: value }),
    processor: (value, { builder }) => /^\d+$/.test(value) && builder.merge(CPU, "", { count: Number(value) + 1 }),
    ...Object.fromEntries(
      TRANSLATED_LABELS.flatMap(([read, labels]) => labels.split("|").map((label) => [label, read])),
    ),
    MemTotal: (value, { builder }) => parseSize(value) !== undefined && recordMemory(value, builder),
    Mem: freeRow,
    "MiB Mem": (value, { builder }) =>
      /^[\d.]+ total/.test(value) && recordMemory(`${Math.round(Number.parseFloat(value) * 1024)} kB`, builder),
  },
};
