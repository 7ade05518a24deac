import { entryIndex } from "../process/argv.ts";
import { splitOnce } from "../util/text.ts";
import { replaceByShape } from "./free-text.ts";
import { replaceHost } from "./hosts.ts";
import { replaceEndpoint } from "./locations.ts";
import { type Names, REACH } from "./names.ts";
import { replacePath, replaceProgramPath } from "./paths.ts";

/** A flag or variable whose value is a place on the network, even without a scheme or a domain. */
const NAMES_A_HOST = /^--(?:addr|address|listen|host|endpoint|url|.*-url)$|_(?:proxy|base_url|api_base)$|^DISPLAY$/i;
const HOST_FIELD_OF_IP = 4;
/** A space divides words, except in a home folder such as `/Users/Ada Lovelace`. */
const SPACE_BETWEEN_WORDS = / (?!(?<=\/(?:home|Users)\/[A-Z][^\s/]{0,40}(?: [A-Z][^\s/]{0,40})? )[A-Z])/;

/** `ip=192.0.2.2::192.0.2.1:255.255.255.0:myhost:eth0:off` */
function replaceNetworkSetting(value: string, names: Names): string {
  const fields = value.split(/:(?![^[]*\])/);
  const replace = (field: string, i: number): string =>
    i === HOST_FIELD_OF_IP && !/^(?:on|off|dhcp|eth\d)$/.test(field)
      ? replaceHost(field, names)
      : replaceByShape(field, names);
  return fields.map(replace).join(":");
}

function replaceValue(value: string, name: string, names: Names): string {
  if (name === "ip") return replaceNetworkSetting(value, names);
  if (/^(?:PART)?LABEL=/.test(value)) return names.unknownWords(value, "volume");
  if (/^-m$|model$/.test(name) && !value.startsWith("/")) return names.knownWords(value, REACH.owner);
  if (value.startsWith("/") && !value.includes(":")) return replacePath(value, names);
  if (!NAMES_A_HOST.test(name) || /^(?:tcp|udp|vsock|unix|fd):(?!\/\/)|^(?:true|false|none|stdio)$/.test(value))
    return replaceByShape(value, names);
  return replaceEndpoint(value, names);
}

/** `NAME` or `NAME=value`, as in the environment. */
export function replaceSetting(setting: string, names: Names): string {
  const [name, value] = splitOnce(setting, "=");
  // A flag is the vendor's, but its name could have been made for one user.
  const shown = names.knownWords(name, name.startsWith("-") ? REACH.user : REACH.owner);
  return value === undefined ? shown : `${shown}=${replaceValue(value, name, names)}`;
}

/** A command line or a boot line. Flags stay as they are. */
export function replaceArguments(line: string, names: Names): string {
  const words = line.split(SPACE_BETWEEN_WORDS);
  const entry = entryIndex(words);
  const replace = (word: string, i: number): string => {
    if (word.startsWith("-") || /^[^/]*=/.test(word)) return replaceSetting(word, names);
    if (i === 0 || (i === entry && word.includes("/"))) return replaceProgramPath(word, names);
    return i === entry ? replacePath(word, names) : replaceValue(word, words[i - 1] ?? "", names);
  };
  return words.map(replace).join(" ");
}
