import { redactText } from "../../redact/text.ts";
import type { CaptureBuilder } from "./capture-builder.ts";
import type { Step } from "./commands.ts";
import { PASTED_BOOT } from "./forms/boot.ts";
import { PASTED_CMDLINE } from "./forms/cmdline.ts";
import { PASTED_CONTAINER } from "./forms/container.ts";
import { PASTED_DEVICES } from "./forms/devices.ts";
import { PASTED_DISKS } from "./forms/disks.ts";
import { PASTED_DMI } from "./forms/dmi.ts";
import { PASTED_ENVIRONMENT } from "./forms/environment.ts";
import { PASTED_HARDWARE } from "./forms/hardware.ts";
import { PASTED_KERNEL_LOG } from "./forms/kernel-log.ts";
import { PASTED_MOUNTS } from "./forms/mounts.ts";
import { PASTED_NETWORK } from "./forms/network.ts";
import { PASTED_PROCESSES } from "./forms/processes.ts";
import { PASTED_SYSTEM } from "./forms/system.ts";
import { PASTED_TLS } from "./forms/tls.ts";
import { PASTED_VAULT } from "./forms/vault.ts";
import type { Pasted } from "./line-readers.ts";
import type { LineReader, Reply } from "./parse-context.ts";

/** In the order in which they are offered a line or a file. The first to recognise it takes it. */
const FORMS: Pasted[] = [
  PASTED_CMDLINE,
  PASTED_SYSTEM,
  PASTED_DMI,
  PASTED_DEVICES,
  PASTED_KERNEL_LOG,
  PASTED_HARDWARE,
  PASTED_MOUNTS,
  PASTED_CONTAINER,
  PASTED_PROCESSES,
  PASTED_ENVIRONMENT,
  PASTED_DISKS,
  PASTED_BOOT,
  PASTED_NETWORK,
  PASTED_VAULT,
  PASTED_TLS,
];

export const EXACT_LINES: LineReader[] = FORMS.flatMap(({ lines = [] }) => lines);
export const LOOSE_LINES: LineReader[] = FORMS.flatMap(({ looseLines = [] }) => looseLines);
const FILES = FORMS.flatMap(({ files = [] }) => files);
const LISTINGS = FORMS.flatMap(({ listings = [] }) => listings);
const LABELS = new Map(FORMS.flatMap(({ labels = {} }) => Object.entries(labels)));

const MAX_LABEL_LENGTH = 48;
const MAX_VALUE_LENGTH = 120;

function splitLabel(text: string): { label: string; value: string } | undefined {
  const colon = text.search(/[:：]/);
  if (colon < 1 || colon > MAX_LABEL_LENGTH) return undefined;
  return { label: text.slice(0, colon).trim(), value: text.slice(colon + 1).trim() };
}

/** `Label: value` lines. */
export const knownLabel: LineReader = (text, context) => {
  const { label = "", value = "" } = splitLabel(text) ?? {};
  const read = value ? LABELS.get(label) : undefined;
  return read?.(value.startsWith("fpu ") ? value : redactText(value.slice(0, MAX_VALUE_LENGTH)), context) ?? false;
};

/** The other lines of a program that prints nothing but labels are understood, and not kept. */
export const otherLabel: LineReader = (text, context) => {
  const line = splitLabel(text);
  if (!line || (line.value && LABELS.has(line.label))) return false;
  return (
    context.step("lscpu", "hostnamectl", "dmidecode", "lshw", "free") !== undefined ||
    context.steps.some(({ args }) => args.some((arg) => /^\/proc\/(?:cpuinfo|meminfo|\w+\/status)$/.test(arg)))
  );
};

/** An error such as `cat: /proc/cmdline: No such file or directory`. */
export const failure: LineReader = (text, context) => {
  if (/^(?:\[sudo\] |sudo: unable to resolve host )/.test(text)) return true;
  if (text.endsWith("not found")) context.dropSingleLineReplies();
  const reason = /No such file or directory|Permission denied|Operation not permitted|not found$/.exec(text)?.[0];
  if (!reason || !/^-?[\w/.-]+: /.test(text)) return /^-?[\w/.-]+: .*(?:Is a directory|command not found)$/.test(text);
  if (reason !== "not found")
    for (const form of FORMS) form.failure?.(text, reason.startsWith("No such") ? "absent" : "denied", context.builder);
  // A file that failed prints nothing, and its reader would take the next file's line.
  context.replies = context.replies.filter(({ path }) => !path || !text.includes(path));
  return true;
};

export function fileReply(path: string): Reply[] {
  const [reply] = FILES.flatMap((readerFor) => readerFor(path) ?? []);
  return reply ? [Object.assign(reply, { path })] : [];
}

export function commandReplies(step: Step, following: Step | undefined): Reply[] {
  return FORMS.flatMap(
    ({ commands = {} }) => (Object.hasOwn(commands, step.program) && commands[step.program]?.(step, following)) || [],
  );
}

export function recordListing(directory: string, names: readonly string[], builder: CaptureBuilder): void {
  for (const listing of LISTINGS) listing(directory, names, builder);
}
