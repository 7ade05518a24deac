import { parseAddress } from "../formats/address.ts";
import { decodeAddress, encodeAddress, parseRoute } from "../formats/proc-net.ts";
import type { NameKind } from "../model/name-kinds.ts";
import type { RecordFields } from "../model/records.ts";
import { baseName, splitOnce } from "../util/text.ts";
import { WIDEST_PRIVATE_PREFIX } from "./addresses.ts";
import { replaceArguments, replaceSetting } from "./arguments.ts";
import { MODEL_WORDS } from "./common-words.ts";
import { replaceInText } from "./free-text.ts";
import { replaceHost } from "./hosts.ts";
import { replaceEndpoint, replaceLocation } from "./locations.ts";
import { type Names, REACH } from "./names.ts";
import { isInstalled, replacePath, replaceProgramPath, replaceShortName } from "./paths.ts";
import { replaceCertificateName, replacePerson } from "./people.ts";

/** `record` holds the value's neighbours, for the few kinds that depend on where they are. */
type Replace = (value: string, names: Names, record: RecordFields) => string;

/** How /proc/net/tcp6 starts an IPv4 address. */
const MAPPED_IPV4 = "0000000000000000FFFF0000";

function replaceHexAddress(hex: string, names: Names): string {
  const address = parseAddress(decodeAddress(hex) ?? "")?.toString();
  const standIn = address && names.address(address);
  if (!standIn || standIn === address) return hex;
  const encoded = encodeAddress(standIn);
  return encoded.length < hex.length ? MAPPED_IPV4 + encoded : encoded;
}

function replaceSocket(local: string, names: Names): string {
  const [hex, port] = splitOnce(local, ":");
  if (decodeAddress(hex)) return `${replaceHexAddress(hex, names)}:${port}`;
  return local.startsWith("@") ? `@${replacePath(local.slice(1), names)}` : replacePath(local, names);
}

function replaceInterface(name: string, names: Names): string {
  return names.unknownWords(name, "name");
}

/** `eth0 00000000 010200C0 0003 ...`, or `default via 192.0.2.1 dev eth0` from a transcript. */
function replaceRoute(line: string, names: Names): string {
  const { to = "", device } = parseRoute(line) ?? {};
  const [network, prefix = "32"] = splitOnce(to, "/");
  names.addresses.addRoute(network, Number(prefix));
  const isWide = !network.includes(":") && Number(prefix) < WIDEST_PRIVATE_PREFIX;
  const replace = (word: string, i: number): string => {
    if (word === device) return replaceInterface(word, names);
    if (isWide && (word === to || (i === 1 && decodeAddress(word)))) return word;
    if ((i === 1 || i === 2) && decodeAddress(word)) return replaceHexAddress(word, names);
    return /[.:]/.test(word) ? replaceInText(word, names) : word;
  };
  return line.split(" ").map(replace).join(" ");
}

/** Each name fares as it would in a path below the record's `folder`. Without one, the names are the tenant's. */
function replaceFileNames(list: string, names: Names, { folder = "." }: RecordFields): string {
  return list.replace(/[^,]+/g, (name) => baseName(replacePath(`${folder}/${name}`, names)));
}

/** The package of a program that the tenant wrote is the tenant's. Any other is published. */
function replacePackage(name: string, names: Names, { program }: RecordFields): string {
  const isTenants = program !== undefined && !isInstalled(program, names);
  return isTenants ? names.unknownWords(name, "project", REACH.owner) : names.knownWords(name, REACH.owner);
}

/** What was installed with the box keeps its name. Settings under /run are made for a session, from the user's choices. */
function replaceKitName(name: string, names: Names, { kind, path = "" }: RecordFields): string {
  const isVendors = isInstalled(path, names) && !/^(?:\/var)?\/run\//.test(path);
  if (isVendors) return names.knownWords(name, REACH.owner);
  if (kind !== "model") return names.unknownWords(name, "name");
  // A fine-tuned model or a deployment may be named after its owner, as in gpt-4o-acme-prod.
  return name.replace(/[a-z]{3,}/gi, (word) =>
    MODEL_WORDS.includes(word.toLowerCase()) ? word : names.unknownWords(word, "name"),
  );
}

/** A word in capitals is firmware's, such as an ACPI id. The kernel's log can hold the path of init. */
function replaceInLabel(text: string, names: Names): string {
  return text.replace(/\S+/g, (word) => {
    if (word.startsWith("/")) return replacePath(word, names);
    return word === word.toUpperCase() && /^[ -~]*$/.test(word) ? word : names.knownWords(word, REACH.owner);
  });
}

function replaceVolumes(list: string, names: Names): string {
  return list.replace(/[^,]+/g, (name) => (names.deviceNames.has(name) ? name : names.unknownWords(name, "volume")));
}

function replaceHostsEntry(line: string, names: Names): string {
  return line.startsWith("#") ? replaceInText(line, names) : line.replace(/\S+/g, (word) => replaceHost(word, names));
}

export const REPLACE_BY_KIND: Record<Exclude<NameKind, "plain">, Replace> = {
  text: replaceInText,
  label: replaceInLabel,
  path: (path, names) => (path.includes("/") ? replaceProgramPath(path, names) : replacePath(path, names)),
  // The folders above it are not seen, so its first name proves nothing: /opt could be a folder of somebody's home.
  "outer-path": (path, names) => names.unknownWords(replacePath(`.${path}`, names).slice(1), "project"),
  cgroup: (path, names) => names.unknownWords(path, "unit"),
  "file-names": replaceFileNames,
  "name-digests": () => "",
  program: replaceShortName,
  package: replacePackage,
  "kit-name": replaceKitName,
  host: replaceEndpoint,
  socket: replaceSocket,
  interface: replaceInterface,
  user: (name, names) => names.user(name),
  person: replacePerson,
  location: replaceLocation,
  volume: replaceVolumes,
  unit: (name, names) => names.unknownWords(name, "unit"),
  certificate: replaceCertificateName,
  variables: (list, names) => names.knownWords(list, REACH.word),
  setting: replaceSetting,
  arguments: replaceArguments,
  "hosts-entry": replaceHostsEntry,
  route: replaceRoute,
};
