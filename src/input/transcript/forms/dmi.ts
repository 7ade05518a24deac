import type { SourceAttributes } from "../../../catalogue/probes.ts";
import { redactText } from "../../../redact/text.ts";
import { DMI } from "../../../sources/dmi.ts";
import { storedAttribute } from "../../../sources/shared/attributes.ts";
import type { CaptureBuilder } from "../capture-builder.ts";
import type { Step } from "../commands.ts";
import { filesMatching, greppedAttribute, once, type Pasted } from "../line-readers.ts";
import { type LabelReader, type LineReader, shaped } from "../parse-context.ts";
import { recordRelease } from "./system.ts";

type DmiField = SourceAttributes["dmi"];

/** Up to eight words that do not end like a sentence, such as `Standard PC (Q35 + ICH9, 2009)`. */
const DMI_VALUE = /^(?!.*: )(?:\S+ ){0,7}\S*(?:[^.?!:\s]|(?:Inc|Ltd|Co|Corp)\.)$/;

const MAX_PRODUCT_LENGTH = 120;

const DMIDECODE_KEYS: Record<string, DmiField> = {
  "system-manufacturer": "sys_vendor",
  "system-product-name": "product_name",
  "system-version": "product_version",
  "bios-vendor": "bios_vendor",
  "bios-version": "bios_version",
};

/** Any other file of the folder, such as a serial, is understood and not kept. */
function recordAttribute(path: string, value: string, builder: CaptureBuilder): boolean {
  const file = /(?:^|dmi\/id\/)(\w+)$/.exec(path)?.[1];
  const field = DMI.fields.find((name) => name === file && name !== "name");
  return field
    ? builder.merge(DMI, "", { [field]: storedAttribute("text", value) })
    : /^\/sys\/.*dmi\/id\/\w+$/.test(path);
}

function attributeReply(path: string): LineReader {
  return once(DMI_VALUE, (text, builder) => recordAttribute(path, text, builder));
}

/** Keeps the first value, since dmidecode repeats these labels for the board and for each memory module. */
function first(field: DmiField): LabelReader {
  return (value, { builder }) =>
    builder.field(DMI, "", field) !== undefined || builder.merge(DMI, "", { [field]: value });
}

function fromDmidecode(field: DmiField): LabelReader {
  return (value, context) => context.expects(["dmidecode"]) && first(field)(value, context);
}

/** lshw describes the computer first, then each of its parts with the same labels. */
function fromLshw(field: DmiField): LabelReader {
  return (value, context) =>
    context.step("lshw")?.args.every((arg) => /^-|^system$/.test(arg)) === true &&
    first(field)(value.replace(/ \([^()]*\)$/, ""), context);
}

/** systemd-detect-virt's debug output: `Virtualization QEMU found in DMI (/sys/class/dmi/id/sys_vendor)` */
const detectVirtDebug: LineReader = (text, { builder }) => {
  const [, value, file] = /^Virtualization (.{1,60}) found in DMI \(\/sys\/class\/dmi\/id\/(\w+)\)/.exec(text) ?? [];
  const field = file === "product_name" ? file : "sys_vendor";
  return file !== undefined && builder.merge(DMI, "", { [field]: value });
};

/** DMI's strings as neofetch, fastfetch, inxi or a modalias give them. */
function recordProduct(builder: CaptureBuilder, vendor: string | undefined, product: string, version?: string): true {
  const [sys_vendor, product_name, product_version] = [vendor, product, version].map(
    (value) => value && storedAttribute("text", redactText(value)),
  );
  // A summary shortens the strings, so it never replaces the files' own.
  if (builder.field(DMI, "", "product_name") !== undefined) return true;
  return builder.merge(DMI, "", { sys_vendor, product_name, product_version });
}

/** The value of a label that has the columns of a logo before it, or nothing. */
function besideLogo(label: "OS" | "Host" | "Kernel", line: string): string | undefined {
  const at = line.indexOf(`${label}: `);
  return at === 0 || (at > 0 && /\s/.test(line.charAt(at - 1))) ? line.slice(at + label.length + 2).trim() : undefined;
}

/** neofetch puts the product's version after its name, and fastfetch puts it in brackets. */
function recordFetchedHost(host: string, builder: CaptureBuilder): true {
  const plain = /^KVM\/QEMU \((.*?)\)?$/.exec(host)?.[1] ?? host.replace(/^KVM\/QEMU /, "");
  const [, product = plain, version] =
    /^(.+) \(?(\d+\.\d[\w.]*|\d|None|(?:pc|virt)-[\w.-]+|Hyper-V UEFI[\w .]*)\)?$/.exec(plain) ?? [];
  return recordProduct(builder, undefined, product, version);
}

/** `Kernel: 6.1.0` from neofetch, or `Kernel: Linux 6.1.0` from fastfetch. */
export function fetchedRelease(line: string): string | undefined {
  return besideLogo("Kernel", line)?.replace(/^(?:\w+ )?Linux /, "");
}

/** `Host:` means a product only before neofetch's `Kernel:`, and after its `OS:`. Elsewhere it may be any machine. */
const fetchSummary: LineReader = (text, context) => {
  let host: string | undefined;
  const readOn: LineReader = (_text, { raw, builder }) => {
    const release = fetchedRelease(raw);
    if (release) return recordRelease(release, builder) && (!host || recordFetchedHost(host, builder));
    if (host) return false;
    host = besideLogo("Host", raw)?.slice(0, MAX_PRODUCT_LENGTH);
    if (host) context.next = readOn;
    return Boolean(host);
  };
  // Only neofetch and fastfetch write `KVM/QEMU (`, so this line needs no `OS:` before it.
  if (text.startsWith("Host: KVM/QEMU (")) return readOn(text, context);
  const system = besideLogo("OS", context.raw);
  // A logo or an architecture tells it from a line of a bug report's form.
  const hasLogo = / {2}OS: /.test(text);
  if (!system || !(hasLogo || / (?:x86_64|aarch64|i686|armv7l|riscv64)$/.test(system))) return false;
  context.next = readOn;
  return true;
};

/** `Machine: Type: Kvm System: QEMU product: Standard PC v: pc-q35-8.2` */
const inxiMachine: LineReader = (text, { builder }) => {
  const [, vendor, product] =
    /^(?:Machine: +)?(?:Type|Device): [\w-]+ System: (.{1,60}?) product: (.{1,80}?)(?: v:| serial:|$)/.exec(text) ?? [];
  return product !== undefined && recordProduct(builder, vendor, product);
};

/** /sys/class/dmi/id/modalias, which drops spaces: `dmi:bvnSeaBIOS:bvr1.16:svnQEMU:pnStandardPC:pvrpc-q35-8.2:` */
const modalias: LineReader = (text, { builder }) => {
  const [, vendor, product, version] = /^dmi:bvn.*?:svn([^:]*):pn([^:]+):pvr([^:]*):/.exec(text) ?? [];
  return product !== undefined && recordProduct(builder, vendor, product, version);
};

/** `test -e /sys/class/dmi/id || echo WORDS` */
function absenceReply({ args }: Step, following: Step | undefined): LineReader[] {
  if (!/^-[ed] \/sys\/class\/dmi(?:\/id)?\/?$/.test(args.join(" ")) || !following?.isAlternative) return [];
  return [shaped((text, { builder }) => text === following.args.join(" ") && builder.fail("dmi", "absent"))];
}

export const PASTED_DMI: Pasted = {
  lines: [greppedAttribute(recordAttribute), detectVirtDebug, fetchSummary, inxiMachine, modalias],
  files: [filesMatching(/dmi\/id\/\w+$/, attributeReply)],
  commands: {
    test: absenceReply,
    dmidecode: ({ args }) =>
      args.flatMap((arg) =>
        Object.hasOwn(DMIDECODE_KEYS, arg) ? attributeReply(`dmi/id/${DMIDECODE_KEYS[arg]}`) : [],
      ),
  },
  labels: {
    "Hardware Vendor": first("sys_vendor"),
    "Hardware Model": first("product_name"),
    "Firmware Version": first("bios_version"),
    Manufacturer: fromDmidecode("sys_vendor"),
    Version: (value, context) => /^pc-\S+$|^virt-\d/.test(value) && fromDmidecode("product_version")(value, context),
    "Product Name": fromDmidecode("product_name"),
    Vendor: (value, context) => context.step("dmidecode") !== undefined && first("bios_vendor")(value, context),
    product: fromLshw("product_name"),
    vendor: fromLshw("sys_vendor"),
  },
  failure(text, status, builder) {
    const isOfFolder = /dmi\/(?:id\/?(?:sys_vendor|product_name|\*)?)?'?:|class\/dmi'?:/.test(text);
    if (isOfFolder && status === "absent") builder.fail("dmi", status);
  },
};
