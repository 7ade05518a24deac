import { CPU } from "../../../sources/cpu.ts";
import type { Step } from "../commands.ts";
import { type LabelReader, once, type PastedBySource } from "../line-readers.ts";
import type { LineReader, ParseContext } from "../parse-context.ts";
import { recordVirtualization } from "./detect-virt.ts";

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

export const CPU_FORMS: PastedBySource = {
  cpu: {
    commands: {
      grep: flagCount,
      nproc: () => [once(/^\d{1,4}$/, (count, builder) => builder.merge(CPU, "", { count }))],
    },
    // lscpu's, and /proc/cpuinfo's
    labels: {
      "CPU(s)": (value, { builder }) => /^\d+$/.test(value) && builder.merge(CPU, "", { count: value }),
      processor: (value, { builder }) => /^\d+$/.test(value) && builder.merge(CPU, "", { count: Number(value) + 1 }),
      ...Object.fromEntries(
        TRANSLATED_LABELS.flatMap(([read, labels]) => labels.split("|").map((label) => [label, read])),
      ),
    },
  },
};
