import { redactText } from "../../../redact/text.ts";
import type { CaptureBuilder } from "../capture-builder.ts";
import { type LabelReader, once, oneLineFile, type PastedBySource } from "../line-readers.ts";
import type { LineReader } from "../parse-context.ts";

const HOSTNAME = /^[A-Za-z0-9(][\w.()-]{0,80}$/;

export function recordHostname(name: string, builder: CaptureBuilder): boolean {
  return HOSTNAME.test(name) && redactText(name) === name && builder.set("hostname", name);
}

const reply = (): LineReader[] => [once(HOSTNAME, recordHostname)];
const labelled: LabelReader = (value, { builder }) => recordHostname(value, builder);

export const HOSTNAME_FORMS: PastedBySource = {
  hostname: {
    file: oneLineFile("hostname", HOSTNAME),
    commands: {
      hostname: ({ args }) => (args.every((arg) => /^-[fs]$|^--(?:fqdn|long|short)$/.test(arg)) ? reply() : []),
      uname: ({ args }) => (args.join() === "-n" ? reply() : []),
    },
    labels: {
      "Static hostname": labelled,
      "Transient hostname": (value, context) => context.builder.has("hostname") || labelled(value, context),
    },
  },
};
