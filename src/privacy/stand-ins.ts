import { analyzeCapture } from "../analyze/analyze.ts";
import { detectable } from "../catalogue/catalogue.ts";
import { planFor } from "../catalogue/plan.ts";
import { probes } from "../catalogue/probes.ts";
import type { Catalogue } from "../catalogue/types.ts";
import { addressKind, parseAddress, shortAddress } from "../formats/address.ts";
import { isPublicName } from "../formats/hosts.ts";
import { decodeAddress, encodeAddress } from "../formats/proc-net.ts";
import type { Capture } from "../model/capture.ts";
import { containsMask } from "../redact/values.ts";
import { globAny } from "../util/glob.ts";
import { splitWords } from "../util/text.ts";

const { commonNames, publicDomains, privateFolders } = probes.redaction;

/** `203.0.113.7`, or a global IPv6 address such as `2001:db8::1`. */
const ADDRESS = /(?<![\w.])\d{1,3}(?:\.\d{1,3}){3}(?![\w.])|(?<![\w:])[23][0-9a-f]{3}(?::[0-9a-f]{0,4}){2,7}/g;
/** An address as /proc/net/tcp and tcp6 print it: `0100007F`. */
const HEX_ADDRESS = /(?<![\w])[0-9A-F]{8}(?:[0-9A-F]{24})?(?![\w])/g;
/** The host in `https://user@host/`, `user@host`, `host.example:8080` or `host.example:/export`. */
const NAMED_HOST =
  /(?:\/\/(?:[^\s/@"]*@)?|[>\w.]@)(?<inUrl>[a-z][\w.-]*)|(?:^|[ ="])(?<withPort>[a-z][\w-]*(?:\.[\w-]+)+):[\d/]/gi;
/** `/Users/Jane Doe` */
const FULL_NAME = /\/(?:home|Users)\/(\p{Lu}[\p{L}.-]*(?: \p{Lu}[\p{L}.-]*)+)/gu;
const PATH = /\/[\w.@+/<>-]+/g;
const CONTAINER_ID = /^[0-9a-f]{12}$/;

/** The words in the catalogue's patterns. They belong to a platform, so they are not private. */
function cataloguedWords(catalogue: Catalogue): Set<string> {
  const patterns = [
    ...detectable(catalogue).flatMap(({ signals }) => signals.flatMap(({ match }) => match)),
    ...catalogue.programs.flatMap(({ process }) => process),
    ...planFor(catalogue).credentials,
  ];
  return new Set(patterns.flatMap((pattern) => pattern.toLowerCase().split(/[^\w.-]+/)));
}

class StandIns {
  readonly all = new Map<string, string>();
  private readonly counts = new Map<string, number>();

  constructor(private readonly known: ReadonlySet<string>) {}

  /** `form` is given the name's number among those of its kind. */
  add(name: string | undefined, kind: string, form = (number: number): string => `${kind}${number}`): void {
    const key = name?.toLowerCase() ?? "";
    if (key.length < 2 || containsMask(key) || this.all.has(key) || this.known.has(key) || globAny(commonNames, key))
      return;
    this.counts.set(kind, (this.counts.get(kind) ?? 0) + 1);
    this.all.set(key, form(this.counts.get(kind) as number));
  }

  addHost(name: string | undefined): void {
    if (!name || parseAddress(name)) return;
    const labels = name.split(".");
    const { modelHosts } = probes.inference;
    // Azure gives each customer a subdomain of a model host, as in acme.openai.azure.com.
    if (modelHosts.includes(["*", ...labels.slice(1)].join(".").toLowerCase())) this.add(labels[0], "name");
    if (globAny([...publicDomains, ...modelHosts], name.toLowerCase())) return;
    // A stand-in for a public name must look public too, or its entry in /etc/hosts would no longer count as a pin.
    const domain = isPublicName(name.toLowerCase()) ? ".example.net" : ".internal";
    const ending = labels.length < 2 ? "" : domain;
    this.add(name, "host", (number) =>
      CONTAINER_ID.test(name) ? String(number).padStart(12, "0") : `host${number}${ending}`,
    );
    // The labels of a domain also appear alone, as in the name of a certificate authority.
    if (this.all.has(name.toLowerCase()))
      for (const label of labels.slice(0, -1)) if (label.length > 3) this.add(label, "name");
  }

  addAddress(written: string, address = written): void {
    if (addressKind(address) !== "public") return;
    const short = shortAddress(address);
    this.add(short, "address", (number) =>
      short.includes(":") ? `3fff::${number.toString(16)}` : `233.252.0.${number % 256}`,
    );
    const standIn = this.all.get(short) as string;
    if (written !== short) this.all.set(written.toLowerCase(), /[.:]/.test(written) ? standIn : encodeAddress(standIn));
  }

  addPath(path: string): void {
    const names = path.split("/");
    const start = names.findIndex(
      (name, i) => privateFolders.includes(name) && (i === 1 || ["home", "Users", "media"].includes(name)),
    );
    // Below these lie packages, whose names are public.
    const end = names.findIndex((name) => /^(?:node_modules|site-packages|dist-packages)$/.test(name));
    for (const [i, name] of names.slice(0, end < 0 ? undefined : end).entries()) {
      if (start < 0 || i <= start || name.startsWith(".")) continue;
      const [stem] = name.split(/\.(?=[a-z]{1,4}$)/);
      this.add(stem, /^(?:home|Users)$/.test(names[i - 1] ?? "") ? "user" : "project");
    }
  }

  /** In the name of a mount unit, systemd writes a path's dashes as `\x2d`. */
  addUnitSpellings(): void {
    for (const [name, standIn] of [...this.all])
      for (const dash of ["\\x2d", "\\\\x2d"])
        if (name.includes("-")) this.all.set(name.replaceAll("-", dash), standIn);
  }
}

function textOf({ sources }: Capture, ids: readonly string[]): string {
  return ids.flatMap((id) => [sources[id]?.note, ...(sources[id]?.lines ?? [])]).join("\n");
}

function hostsIn(text: string): (string | undefined)[] {
  return [...text.matchAll(NAMED_HOST)].map(({ groups: { inUrl, withPort } = {} }) => {
    // A unit's instance, as in getty@tty1.service, is a host only if it has a domain.
    const instance = /^(.*)\.(?:service|slice|scope)$/.exec(inUrl ?? "")?.[1];
    if (instance === undefined) return inUrl ?? withPort;
    return instance.includes(".") ? instance : undefined;
  });
}

function hexAddressesIn(capture: Capture): string[] {
  const ofSockets = textOf(capture, ["sockets", "udp"]).match(HEX_ADDRESS) ?? [];
  // eth0 00000000 010011AC 0003 0 0 0 00000000: only the destination and the gateway are addresses.
  const ofRoutes = (capture.sources.routes?.lines ?? []).flatMap((line) => splitWords(line).slice(1, 3));
  return [...ofSockets, ...ofRoutes];
}

/** `https://github.com/acme/notes.git` and `git@github.com:acme/notes.git` both give `acme` and `notes`. */
function namesInRemote(remote = ""): string[] {
  const [_host, ...names] = remote.replace(/^\w+:\/\//, "").split(/[/:]/);
  return names.map((name) => name.replace(/\.git$/, ""));
}

/** Each private name of a capture, in lower case, with its stand-in. */
export function standInsFor(capture: Capture, catalogue: Catalogue): Map<string, string> {
  const { machine, tenant, network, vault, egress } = analyzeCapture(capture, catalogue).facts;
  const standIns = new StandIns(cataloguedWords(catalogue));
  const ids = Object.keys(capture.sources).filter(
    (id) => !["device-tree", "kernel-version", "identities"].includes(id),
  );
  const text = textOf(capture, ids);
  const tlsHosts = egress.attempts
    .flatMap(({ host, chain }) => [host, chain[0]?.subject.replace(/^\*\./, "")])
    .filter((name) => /^[\w.-]+$/.test(name ?? ""));
  const hosts = [machine.hostname, ...network.hosts.map(({ name }) => name), ...tlsHosts, ...hostsIn(text)];
  const homeOwners = [...text.matchAll(FULL_NAME)].flatMap(([, name = ""]) => splitWords(name));
  // Jane Doe <jane@example.com>
  const author = (vault?.author ?? vault?.committer ?? "").replace(/<.*/, "");

  // The order matters, since a name keeps the first stand-in that it gets.
  standIns.add(tenant.name, "user");
  for (const name of hosts) standIns.addHost(name);
  for (const [address] of text.matchAll(ADDRESS)) standIns.addAddress(address);
  for (const hex of hexAddressesIn(capture)) standIns.addAddress(hex, decodeAddress(hex));
  for (const word of homeOwners) standIns.add(word, "person");
  for (const name of vault?.folders ?? []) standIns.add(name, "folder");
  for (const [path] of text.matchAll(PATH)) standIns.addPath(path);
  for (const word of splitWords(author)) standIns.add(word, "person");
  for (const name of namesInRemote(vault?.remote)) standIns.add(name, "project");
  standIns.addUnitSpellings();
  return standIns.all;
}
