import { parseAddress } from "../../../formats/address.ts";
import { KUBERNETES_HEADER } from "../../../formats/hosts.ts";
import { redactText } from "../../../redact/text.ts";
import { splitWords } from "../../../util/text.ts";
import type { LineReader } from "../exchange.ts";
import type { PastedBySource } from "../line-readers.ts";

const nameserverLine: LineReader = (text, { draft }) => {
  const [keyword, address = ""] = splitWords(text);
  return (
    keyword === "nameserver" && parseAddress(address) !== undefined && draft.add("resolvers", `nameserver ${address}`)
  );
};

const hostsLine: LineReader = (text, exchange) => {
  const { draft } = exchange;
  const [first = "", ...names] = splitWords(text);
  const isPin =
    names.length > 0 &&
    /^[\d:a-f]/.test(first) &&
    names.every((name) => /^[a-zA-Z0-9][\w.-]*$/.test(name)) &&
    parseAddress(first) !== undefined;
  // With no command to go by, "192.0.2.1 is the gateway" has the same form.
  const isPlausible =
    exchange.steps.length > 0 || names.length < 2 || names.some((name) => /[.-]|^localhost$/.test(name));
  if (text.startsWith(KUBERNETES_HEADER)) draft.add("hosts", KUBERNETES_HEADER);
  else if (isPin && isPlausible && exchange.expects(["getent"], /\/etc\/hosts$/))
    draft.add("hosts", [first, ...names.map(redactText)].join(" "));
  else return false;
  exchange.showsWhole("hosts", "cat", "/etc/hosts");
  return true;
};

export const HOSTS_FORMS: PastedBySource = {
  resolvers: { lines: [nameserverLine] },
  hosts: { looseLines: [hostsLine] },
};
