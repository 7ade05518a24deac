import { redactText } from "../../../redact/text.ts";
import type { Draft } from "../draft.ts";
import type { LineReader } from "../exchange.ts";
import type { LabelReader, PastedBySource } from "../line-readers.ts";
import { once, oneLineFile } from "../line-readers.ts";

const HOSTNAME = /^[A-Za-z0-9(][\w.()-]{0,80}$/;

export function recordHostname(name: string, draft: Draft): boolean {
  return HOSTNAME.test(name) && redactText(name) === name && draft.set("hostname", name);
}

const reply = (): LineReader[] => [once(HOSTNAME, recordHostname)];
const labelled: LabelReader = (value, { draft }) => recordHostname(value, draft);

export const HOSTNAME_FORMS: PastedBySource = {
  hostname: {
    file: oneLineFile("hostname", HOSTNAME),
    commands: {
      hostname: ({ args }) => (args.every((arg) => /^-[fs]$|^--(?:fqdn|long|short)$/.test(arg)) ? reply() : []),
      uname: ({ args }) => (args.join() === "-n" ? reply() : []),
    },
    labels: {
      "Static hostname": labelled,
      "Transient hostname": (value, exchange) => exchange.draft.has("hostname") || labelled(value, exchange),
    },
  },
};
