import { newCapture, withinLimits } from "../model/assemble.ts";
import { type Capture, type Source, STATUSES } from "../model/types.ts";
import { markMasked } from "../sources/shared/masked.ts";
import { digest } from "../util/digest.ts";
import { InputError } from "../util/errors.ts";
import { splitWords } from "../util/text.ts";

// The shell collector's output. docs/formats.md describes it. Each mark is found anywhere in its line, so that
// quoting, indentation and log prefixes do no harm.
const BOUNDARY = /@@ guestscope (\d+) (begin|end) (full|compact) (\d{1,11})$/;
const HEADER = /@@ ([a-z0-9-]{1,40}) ([a-z]{2,10})(\+partial)? ([0-9a-f]{12})$/;
const SECTION_ID = /^[a-z0-9-]{1,40}$/;
const DATA = /@([|+]) (.*)/;

/** The section in which a collector lists the others. */
export const CONTENTS = "sections";

/** What collectors sent before they had such a list. These two must never change. */
const FIRST_COMPACT_SECTIONS =
  splitWords(`cmdline kernel-release kernel-version hostname cpu dmi acpi-tables acpi-devices
  device-tree platform-devices virtio pci xen clocksource kernel-log mounts namespaces uid-map cgroup pid1-cgroup
  container-name markers status user security-label processes programs sockets vsock environment disks interfaces
  addresses resolvers hosts trust`);
const FIRST_FULL_SECTIONS = [
  ...FIRST_COMPACT_SECTIONS,
  ...splitWords(`os-release memory last-capability yama security-modules runtime-sockets disk-serials disk-writes uptime
    boot-time boot-stamp boot-id machine-id systemd-analyze addresses6 routes vault credentials`),
];

interface Section {
  id: string;
  status: string;
  isPartial: boolean;
  checksum: string;
  text: string;
}

/** The last line of a run. */
export const END_OF_RUN = /@@ guestscope \d+ end \w+ \d+\r?$/m;

export function isCollectorOutput(lines: readonly string[]): boolean {
  return lines.some((line) => line.includes("@@ ") && (BOUNDARY.test(line.trimEnd()) || HEADER.test(line.trimEnd())));
}

function percentDecode(text: string): string {
  const bytes = text.replace(/%([0-9A-F]{2})/g, (_all, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
  return Buffer.from(bytes, "latin1").toString();
}

function toSource({ id, status, isPartial, checksum, text }: Section): Source | undefined {
  const known = STATUSES.find((candidate) => candidate === status);
  if (!known || digest(`${id} ${status}${isPartial ? "+partial" : ""}${text}`) !== checksum) return undefined;
  const lines = percentDecode(text).split("\n").filter(Boolean);
  const partial = isPartial ? { partial: true } : {};
  if (known === "ok" || known === "truncated") return withinLimits({ status: known, lines, ...partial });
  return { status: known, ...partial, ...(lines[0] && { note: lines[0].slice(0, 200) }) };
}

/** A section that was clipped or altered is named and left out. It is never repaired. */
export function readCollectorOutput(lines: readonly string[]): Capture {
  let sections: Section[] = [];
  let boundary: RegExpExecArray | undefined;
  let runs = 0;
  for (const raw of lines) {
    const line = raw.trimEnd();
    const data = DATA.exec(line);
    const section = sections.at(-1);
    if (data) {
      if (section) section.text += (data[1] === "|" ? "\n" : "") + data[2];
      continue;
    }
    const [, id, status = "", partial, checksum = ""] = HEADER.exec(line) ?? [];
    if (id) sections.push({ id, status, isPartial: Boolean(partial), checksum, text: "" });
    const mark = BOUNDARY.exec(line);
    if (mark?.[2] === "begin" && runs++) sections = [];
    boundary = mark ?? boundary;
  }
  if (boundary && boundary[1] !== "1")
    throw new InputError(`it is collector output of version ${boundary[1]}, which needs a newer guestscope`);

  const intact = sections.flatMap((section) => {
    const source = toSource(section);
    return source ? [[section.id, source] as const] : [];
  });
  const { [CONTENTS]: contents, ...sources } = Object.fromEntries(intact);
  if (!Object.keys(sources).length) throw new InputError("it is collector output, but no section of it is intact");
  const sent =
    contents?.lines?.flatMap(splitWords).filter((id) => SECTION_ID.test(id)) ??
    (boundary?.[3] === "compact" ? FIRST_COMPACT_SECTIONS : FIRST_FULL_SECTIONS);
  const lost = sent.filter((id) => !Object.hasOwn(sources, id));
  for (const id of lost) sources[id] = { status: "skipped", note: "its section was clipped, altered or missing" };
  const notes = [
    ...(lost.length
      ? [`These sections were clipped, altered or missing, and count as unseen: ${lost.join(", ")}.`]
      : []),
    ...(runs > 1 ? [`The input holds ${runs} runs of the collector. Only the last was read.`] : []),
  ];
  const seconds = Number(boundary?.[4]);
  return newCapture("collector", markMasked(sources), {
    ...(seconds > 0 && { collectedAt: new Date(seconds * 1000).toISOString() }),
    ...(notes.length && { notes }),
  });
}
