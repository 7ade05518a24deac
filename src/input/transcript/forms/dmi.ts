import type { SourceAttributes } from "../../../catalogue/generated/source-ids.ts";
import { redactText } from "../../../redact/text.ts";
import { DMI } from "../../../sources/dmi.ts";
import { storedAttribute } from "../../../sources/shared/attributes.ts";
import type { Step } from "../commands.ts";
import type { Draft } from "../draft.ts";
import type { LineReader } from "../exchange.ts";
import { shaped } from "../exchange.ts";
import type { LabelReader, PastedBySource } from "../line-readers.ts";
import { greppedAttribute, once } from "../line-readers.ts";
import type { Product } from "../summaries.ts";
import { besideLogo, fetchedProduct, fetchedRelease, inxiProduct } from "../summaries.ts";
import { recordRelease } from "./kernel-version.ts";

type DmiField = SourceAttributes["dmi"];

/** A few words with no sentence's ending. */
const DMI_VALUE = /^(?!.*: )(?:\S+ ){0,7}\S*(?:[^.?!:\s]|(?:Inc|Ltd|Co|Corp)\.)$/;

const LONGEST_PRODUCT = 120;

const DMIDECODE_KEYS: Record<string, DmiField> = {
  "system-manufacturer": "sys_vendor",
  "system-product-name": "product_name",
  "system-version": "product_version",
  "bios-vendor": "bios_vendor",
  "bios-version": "bios_version",
};

/** Any other file of the folder, such as a serial, is understood and not kept. */
function recordAttribute(path: string, value: string, draft: Draft): boolean {
  const file = /(?:^|dmi\/id\/)(\w+)$/.exec(path)?.[1];
  const field = DMI.fields.find((name) => name === file && name !== "name");
  return field
    ? draft.merge(DMI, "", { [field]: storedAttribute("text", value) })
    : /^\/sys\/.*dmi\/id\/\w+$/.test(path);
}

function fileContents(path: string): LineReader | undefined {
  return /dmi\/id\/\w+$/.test(path) ? once(DMI_VALUE, (text, draft) => recordAttribute(path, text, draft)) : undefined;
}

/** The first stands: dmidecode repeats these labels for the board and for each memory module. */
function first(field: DmiField): LabelReader {
  return (value, { draft }) => draft.field(DMI, "", field) !== undefined || draft.merge(DMI, "", { [field]: value });
}

function fromDmidecode(field: DmiField): LabelReader {
  return (value, exchange) => exchange.expects(["dmidecode"]) && first(field)(value, exchange);
}

/** lshw describes the computer first, then each of its parts with the same labels. */
function fromLshw(field: DmiField): LabelReader {
  return (value, exchange) =>
    exchange.step("lshw")?.args.every((arg) => /^-|^system$/.test(arg)) === true &&
    first(field)(value.replace(/ \([^()]*\)$/, ""), exchange);
}

/** What systemd-detect-virt prints with SYSTEMD_LOG_LEVEL=debug. */
const detectVirtDebug: LineReader = (text, { draft }) => {
  const [, value, file] = /^Virtualization (.{1,60}) found in DMI \(\/sys\/class\/dmi\/id\/(\w+)\)/.exec(text) ?? [];
  return (
    file !== undefined &&
    draft.merge(DMI, "", file === "product_name" ? { product_name: value } : { sys_vendor: value })
  );
};

function recordProduct({ vendor, product, version }: Product, draft: Draft): true {
  const [sys_vendor, product_name, product_version] = [vendor, product, version].map(
    (value) => value && storedAttribute("text", redactText(value)),
  );
  // A summary shortens the strings, so it never replaces the files' own.
  if (draft.field(DMI, "", "product_name") !== undefined) return true;
  return draft.merge(DMI, "", { sys_vendor, product_name, product_version });
}

/** `Host:` means a product only before neofetch's `Kernel:`, and after its `OS:`. Elsewhere it may be any machine. */
const fetchSummary: LineReader = (text, exchange) => {
  let host: string | undefined;
  const readOn: LineReader = (_text, { raw, draft }) => {
    const release = fetchedRelease(raw);
    if (release) return recordRelease(release, draft) && (!host || recordProduct(fetchedProduct(host), draft));
    if (host) return false;
    host = besideLogo("Host", raw)?.slice(0, LONGEST_PRODUCT);
    if (host) exchange.next = readOn;
    return Boolean(host);
  };
  // Nobody else words a product like this.
  if (text.startsWith("Host: KVM/QEMU (")) return readOn(text, exchange);
  const system = besideLogo("OS", exchange.raw);
  // A logo or an architecture tells it from a line of a bug report's form.
  const hasLogo = / {2}OS: /.test(text);
  if (!system || !(hasLogo || / (?:x86_64|aarch64|i686|armv7l|riscv64)$/.test(system))) return false;
  exchange.next = readOn;
  return true;
};

const inxiMachine: LineReader = (text, { draft }) => {
  const product = inxiProduct(text);
  return product !== undefined && recordProduct(product, draft);
};

/** The kernel's one-line form, which drops every space. */
const modalias: LineReader = (text, { draft }) => {
  const [, vendor, product, version] = /^dmi:bvn.*?:svn([^:]*):pn([^:]+):pvr([^:]*):/.exec(text) ?? [];
  return product !== undefined && recordProduct({ vendor, product, version }, draft);
};

/** `test -e /sys/class/dmi/id || echo WORDS` */
function absenceReply({ args }: Step, following: Step | undefined): LineReader[] {
  if (!/^-[ed] \/sys\/class\/dmi(?:\/id)?\/?$/.test(args.join(" ")) || !following?.isAlternative) return [];
  return [shaped((text, { draft }) => text === following.args.join(" ") && draft.fail("dmi", "absent"))];
}

export const DMI_FORMS: PastedBySource = {
  dmi: {
    lines: [greppedAttribute(recordAttribute), detectVirtDebug, fetchSummary, inxiMachine, modalias],
    file: fileContents,
    commands: {
      test: absenceReply,
      dmidecode: ({ args }) =>
        args.flatMap(
          (arg) => (Object.hasOwn(DMIDECODE_KEYS, arg) && fileContents(`dmi/id/${DMIDECODE_KEYS[arg]}`)) || [],
        ),
    },
    labels: {
      "Hardware Vendor": first("sys_vendor"),
      "Hardware Model": first("product_name"),
      "Firmware Version": first("bios_version"),
      Manufacturer: fromDmidecode("sys_vendor"),
      Version: (value, exchange) =>
        /^pc-\S+$|^virt-\d/.test(value) && fromDmidecode("product_version")(value, exchange),
      "Product Name": fromDmidecode("product_name"),
      Vendor: (value, exchange) => exchange.step("dmidecode") !== undefined && first("bios_vendor")(value, exchange),
      product: fromLshw("product_name"),
      vendor: fromLshw("sys_vendor"),
    },
    failure(text, status, draft) {
      const isOfFolder = /dmi\/(?:id\/?(?:sys_vendor|product_name|\*)?)?'?:|class\/dmi'?:/.test(text);
      if (isOfFolder && status === "absent") draft.fail("dmi", status);
    },
  },
};
