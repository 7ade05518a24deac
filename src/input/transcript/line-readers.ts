import { type SourceId, SPECS } from "../../catalogue/probes.ts";
import { hasSecretPrefix, isTokenLike } from "../../redact/values.ts";
import { storedLines } from "../../sources/stored-lines.ts";
import { splitWords } from "../../util/text.ts";
import type { CaptureBuilder } from "./capture-builder.ts";
import type { Step } from "./commands.ts";
import { firstOnly, type LabelReader, type LineReader } from "./parse-context.ts";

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
export function oneLineFile(id: SourceId, form: RegExp): NonNullable<Pasted["file"]> {
  const spec = SPECS[id];
  const record = (text: string, builder: CaptureBuilder): boolean =>
    builder.set(id, storedLines(id, [text], builder.plan)[0] ?? "");
  return (path) => (spec.paths.includes(path) ? once(form, record) : undefined);
}

/** A sysfs attribute as `/sys/class/dmi/id/sys_vendor:QEMU`, which is how grep prints it for several files. */
export function greppedAttribute(
  record: (path: string, value: string, builder: CaptureBuilder) => boolean,
): LineReader {
  return (text, { builder }) => {
    const [, path, value = ""] = /^(\/sys\/\S{1,200}?\/[a-z_]+|[a-z]+_[a-z]+): ?(.+)/.exec(text) ?? [];
    return (
      path !== undefined && !/No such file|Permission denied|Is a directory/.test(value) && record(path, value, builder)
    );
  };
}

/** The forms in which a source shows in a transcript. */
export interface Pasted {
  /** Lines that nothing else prints, so they need no command before them. */
  lines?: LineReader[];
  /** Lines that other output could resemble. They are tried after every source's `lines`. */
  looseLines?: LineReader[];
  labels?: Record<string, LabelReader>;
  /** By program: readers for output that means nothing without its command. */
  commands?: Record<string, (step: Step, following: Step | undefined) => LineReader[]>;
  /** The reader for the contents of a file, if it is one of this source's. */
  file?: (path: string) => LineReader | undefined;
  /** Whether a command shows the source even when it prints nothing. */
  isAskedBy?: (step: Step) => boolean;
  /** Called with the names that `ls` printed for a directory. */
  listing?: (directory: string, names: readonly string[], builder: CaptureBuilder) => void;
  /** Called with each line in which a program said that it could not read something. */
  failure?: (text: string, status: "absent" | "denied", builder: CaptureBuilder) => void;
}

/** What each file of forms/ exports. */
export type PastedBySource = { [Id in SourceId]?: Pasted };
