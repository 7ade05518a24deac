import { parseAddress } from "../../../formats/address.ts";
import { KUBERNETES_HEADER } from "../../../formats/hosts.ts";
import { redactText } from "../../../redact/text.ts";
import { splitWords } from "../../../util/text.ts";
import type { PastedBySource } from "../line-readers.ts";
import type { LineReader } from "../parse-context.ts";

const nameserverLine: LineReader = (text, { builder }) => {
  const [keyword, address = ""] = splitWords(text);
  return (
    keyword === "nameserver" && parseAddress(address) !== undefined && builder.add("resolvers", `nameserver ${address}`)
  );
};

/** `192.0.2.1 api.example.com` */
const hostsLine: LineReader = (text, context) => {
  const { builder } = context;
  const [first = "", ...names] = splitWords(text);
  const isPin =
    names.length > 0 &&
    /^[\d:a-f]/.test(first) &&
    names.every((name) => /^[a-zA-Z0-9][\w.-]*$/.test(name)) &&
    parseAddress(first) !== undefined;
  // With no command to go by, "192.0.2.1 is the gateway" has the same form.
  const isPlausible =
    context.steps.length > 0 || names.length < 2 || names.some((name) => /[.-]|^localhost$/.test(name));
  if (text.startsWith(KUBERNETES_HEADER)) builder.add("hosts", KUBERNETES_HEADER);
  else if (isPin && isPlausible && context.expects(["getent"], /\/etc\/hosts$/))
    builder.add("hosts", [first, ...names.map(redactText)].join(" "));
  else return false;
  context.showsWhole("hosts", "cat", "/etc/hosts");
  return true;
};

export const HOSTS_FORMS: PastedBySource = {
  resolvers: { lines: [nameserverLine] },
  hosts: { looseLines: [hostsLine] },
};
