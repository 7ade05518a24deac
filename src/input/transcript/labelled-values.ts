import { printsAnything } from "./attribution.ts";
import { bareCommand, parseCommand, type Step } from "./commands.ts";

// What people and agents write about a box, where they show no session: labelled values and Markdown tables.

/** A value, and the command whose output it stands for. */
interface LabelledValue {
  steps: Step[];
  values: string[];
}

const LABEL_COMMANDS: [RegExp, string][] = [
  [/^host ?name$/, "hostname"],
  [/^(?:os ?release|(?:linux )?kernel(?: version| release)?|uname)$/, "uname -r"],
  [/^(?:kernel |boot )?(?:cmdline|command[ -]line|boot (?:line|args|arguments))$/, "cat /proc/cmdline"],
  [/^(?:pid ?1|init process|init \(pid ?1\))$/, "cat /proc/1/cmdline | xargs -0"],
  [/^(?:current )?user(?: ?name)?$/, "whoami"],
  [/^(?:dmi|smbios|system|sys)[ _](?:vendor|manufacturer)$/, "cat /sys/class/dmi/id/sys_vendor"],
  [/^(?:dmi |system )product(?: name)?$|^product_name$/, "cat /sys/class/dmi/id/product_name"],
  [/^acpi oem(?: id)?$/, "strings /sys/firmware/acpi/tables/FACP"],
];
const ABOUT_VARIABLES = /\benv(?:ironment)?\b/;
const NEGATION = /\b(?:no|not|none|absent|missing|unset|without|should|would|if|host)\b/;
const MAX_LABEL_LENGTH = 60;

function plain(text: string): string {
  return text.replace(/\*\*|__(?=\W|$)|`/g, "").trim();
}

export function tableCells(text: string): string[] | undefined {
  if (!/^\|.*\|$/.test(text)) return undefined;
  const cells = text.slice(1, -1).split(/(?<!\\)\|/);
  return cells.map((cell) => cell.trim());
}

/** A row of a Markdown table as the tool printed it, in case it is a table of `ps`, `lsblk` or `df`. */
export function asPlainRow(cells: readonly string[], isHeader: boolean): string {
  const row = cells.map(plain).join("  ");
  return isHeader && !row.startsWith("Filesystem") ? row.toUpperCase().replace(/\bPROCESS\b/, "COMMAND") : row;
}

function splitLabel(text: string): [label: string, value: string] | undefined {
  const cells = tableCells(text);
  // With more columns it is likely to compare several boxes.
  if (cells)
    return cells.length === 2 || (cells.length === 3 && !cells[2]?.includes("`") && cells[0]?.startsWith("`"))
      ? [cells[0] ?? "", cells[1] ?? ""]
      : undefined;
  const [, label, value] = /^(?:[-*•]|\d{1,2}\.|#{1,4})? *(.{2,60}?) *(?::\*{0,2}| =| →| ->) +(\S.*)/.exec(text) ?? [];
  return label && value ? [label, value] : undefined;
}

function commandFor(label: string): string | undefined {
  if (/^\/(?:proc|sys|etc|run)\/\S+$/.test(label))
    return `cat ${label}${label === "/proc/1/cmdline" ? " | xargs -0" : ""}`;
  return LABEL_COMMANDS.find(([pattern]) => pattern.test(label.toLowerCase()))?.[1] ?? bareCommand(label);
}

/** `Kernel: 6.1.0` or `| uname -r | 6.1.0 |`, where the label is a command, a file or a common name for one. */
export function parseLabelledValue(text: string): LabelledValue | undefined {
  const [rawLabel = "", value = ""] = splitLabel(text.slice(0, 2000)) ?? [];
  const label = plain(rawLabel);
  if (!label || label.length > MAX_LABEL_LENGTH) return undefined;
  const spans = Array.from(value.matchAll(/`([^`]+)`/g), ([, span = ""]) => span);
  const firstSentence = plain(value.split(". ")[0] ?? "").replace(/\S*[_=]\S*/g, "");
  if (ABOUT_VARIABLES.test(label.toLowerCase()) && !NEGATION.test(`${label} ${firstSentence}`.toLowerCase())) {
    const names = (spans.length ? spans : value.split(/, */)).filter((word) =>
      /^[A-Z][A-Z0-9]*_[A-Z0-9_]+(?:=\S*)?$/.test(word),
    );
    return names.length ? { steps: parseCommand("env | cut -d= -f1"), values: names } : undefined;
  }
  const command = commandFor(label);
  const steps = command ? parseCommand(command) : [];
  // A remark in brackets may follow the value. Anything else makes it a sentence.
  const shown = value.startsWith("`") ? spans[0] : plain(value).replace(/ \([^()]*\)$/, "");
  return steps.length === 1 && !steps.some(printsAnything) && shown ? { steps, values: [shown] } : undefined;
}
