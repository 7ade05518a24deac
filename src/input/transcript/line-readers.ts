import { type SourceId, SPECS } from "../../catalogue/probes.ts";
import type { RecordType } from "../../model/records.ts";
import { hasSecretPrefix, isTokenLike } from "../../redact/values.ts";
import { storedLines } from "../../sources/stored-lines.ts";
import { splitWords } from "../../util/text.ts";
import type { CaptureBuilder } from "./capture-builder.ts";
import type { Step } from "./commands.ts";
import { firstOnly, type LabelReader, type LineReader } from "./parse-context.ts";

/** Gives the reader for a file's contents, if it knows the file. */
type FileForm = (path: string) => LineReader | undefined;
/** Takes the names that `ls` printed for a directory. */
type ListingForm = (directory: string, names: readonly string[], builder: CaptureBuilder) => void;

function isSecretLike(word: string): boolean {
  return hasSecretPrefix(word) || (/[A-Z]/.test(word) && /[a-z]/.test(word) && word.length >= 20 && isTokenLike(word));
}

/** Takes one line, if it has the form. */
export function once(form: RegExp, record: (text: string, builder: CaptureBuilder) => boolean): LineReader {
  return firstOnly(
    (text, { builder }) => form.test(text) && !splitWords(text).some(isSecretLike) && record(text, builder),
  );
}

/** The contents of a source's file, where they are one line of a known form. */
export function oneLineFile(id: SourceId, form: RegExp): FileForm {
  const record = (text: string, builder: CaptureBuilder): boolean =>
    builder.set(id, storedLines(id, [text], builder.plan)[0] ?? "");
  return (path) => (SPECS[id].paths.includes(path) ? once(form, record) : undefined);
}

export function filesMatching(pattern: RegExp, readerFor: (path: string) => LineReader): FileForm {
  return (path) => (pattern.test(path) ? readerFor(path) : undefined);
}

/** A folder of sysfs in which each name of a known form is a device. */
export function listedDevices(type: RecordType<string>, folder: RegExp, form: RegExp): ListingForm {
  return (directory, names, builder) => {
    if (!folder.test(directory)) return;
    for (const name of names) if (form.test(name)) builder.merge(type, name, { name });
  };
}

/** A sysfs attribute as `/sys/class/dmi/id/sys_vendor:QEMU`, which is how grep prints it for several files. */
export function greppedAttribute(
  record: (path: string, value: string, builder: CaptureBuilder) => boolean,
): LineReader {
  return (text, { builder }) => {
    const [, path, value = ""] = /^(\/sys\/\S{1,200}?\/[a-z_]+|[a-z]+_[a-z]+): ?(.+)/.exec(text) ?? [];
    if (!path || /No such file|Permission denied|Is a directory/.test(value)) return false;
    return record(path, value, builder);
  };
}

/** The forms in which some sources show in a transcript. Each file of forms/ exports one. */
export interface Pasted {
  /** Lines that nothing else prints, so they need no command before them. */
  lines?: LineReader[];
  /** Lines that other output could resemble. They are tried after all `lines`. */
  looseLines?: LineReader[];
  labels?: Record<string, LabelReader>;
  /** By program: readers for output that means nothing without its command. */
  commands?: Record<string, (step: Step, following: Step | undefined) => LineReader[]>;
  files?: FileForm[];
  listings?: ListingForm[];
  /** Called with each line in which a program said that it could not read something. */
  failure?: (text: string, status: "absent" | "denied", builder: CaptureBuilder) => void;
}
