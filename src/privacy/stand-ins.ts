import { analyzeCapture } from "../analyze/analyze.ts";
import { detectable } from "../catalogue/catalogue.ts";
import { probes } from "../catalogue/generated/probes.ts";
import { planFor } from "../catalogue/plan.ts";
import type { Catalogue } from "../catalogue/types.ts";
import { addressKind, parseAddress, shortAddress } from "../formats/address.ts";
import { isPublicName } from "../formats/hosts.ts";
import { decodeAddress, encodeAddress } from "../formats/proc-net.ts";
import type { Capture } from "../model/types.ts";
import { holdsMask } from "../redact/values.ts";
import { globAny } from "../util/glob.ts";
import { splitWords } from "../util/text.ts";

const { commonNames, publicDomains, privateFolders } = probes.redaction;

const ADDRESS = /(?<![\w.])\d{1,3}(?:\.\d{1,3}){3}(?![\w.])|(?<![\w:])[23][0-9a-f]{3}(?::[0-9a-f]{0,4}){2,7}/g;
const HEX_ADDRESS = /(?<![\w])[0-9A-F]{8}(?:[0-9A-F]{24})?(?![\w])/g;
/** A host in a URL, or after the @ of a login or a mail address. */
const NAMED_HOST = /(?:\/\/(?:[^\s/@"]*@)?|[>\w.]@)([a-z][\w.-]*)|(?:^|[ ="])([a-z][\w-]*(?:\.[\w-]+)+):[\d/]/gi;
const FULL_NAME = /\/(?:home|Users)\/(\p{Lu}[\p{L}.-]*(?: \p{Lu}[\p{L}.-]*)+)/gu;
const PATH = /\/[\w.@+/<>-]+/g;

/** The words that the catalogue spells out, which are a platform's and not a person's. */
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
    if (key.length < 2 || holdsMask(key) || this.all.has(key) || this.known.has(key) || globAny(commonNames, key))
      return;
    this.counts.set(kind, (this.counts.get(kind) ?? 0) + 1);
    this.all.set(key, form(this.counts.get(kind) as number));
  }

  addHost(name: string | undefined): void {
    if (!name || parseAddress(name)) return;
    const labels = name.split(".");
    const { modelHosts } = probes.inference;
    // Azure gives each customer a name under its own.
    if (modelHosts.includes(["*", ...labels.slice(1)].join(".").toLowerCase())) this.add(labels[0], "name");
    if (globAny([...publicDomains, ...modelHosts], name.toLowerCase())) return;
    // A stand-in for a public name must look public too, or its pin would no longer count.
    const ending = labels.length < 2 ? "" : isPublicName(name.toLowerCase()) ? ".example.net" : ".internal";
    this.add(name, "host", (number) =>
      /^[0-9a-f]{12}$/.test(name) ? String(number).padStart(12, "0") : `host${number}${ending}`,
    );
    // The owner's name shows elsewhere too, as in its certificate authority's.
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
}

/** Each private name of a capture, in lower case, with its stand-in. */
export function standInsFor(capture: Capture, catalogue: Catalogue): Map<string, string> {
  const { machine, tenant, network, vault, egress } = analyzeCapture(capture, catalogue).facts;
  const standIns = new StandIns(cataloguedWords(catalogue));
  const textOf = (ids: readonly string[]): string =>
    ids.flatMap((id) => [capture.sources[id]?.note, ...(capture.sources[id]?.lines ?? [])]).join("\n");
  const text = textOf(
    Object.keys(capture.sources).filter((id) => !["device-tree", "kernel-version", "identities"].includes(id)),
  );

  standIns.add(tenant.name, "user");
  const certified = egress.attempts
    .flatMap(({ host, chain }) => [host, chain[0]?.subject.replace(/^\*\./, "")])
    .filter((name) => /^[\w.-]+$/.test(name ?? ""));
  for (const name of [machine.hostname, ...network.hosts.map(({ name }) => name), ...certified]) standIns.addHost(name);
  for (const [, inUrl, withPort] of text.matchAll(NAMED_HOST)) {
    // A unit's instance, as in getty@tty1.service, is a host only if it has a domain.
    const [, instance] = /^(.*)\.(?:service|slice|scope)$/.exec(inUrl ?? "") ?? [];
    if (instance?.includes(".") ?? true) standIns.addHost(instance ?? inUrl ?? withPort);
  }
  for (const [address] of text.matchAll(ADDRESS)) standIns.addAddress(address);
  for (const [hex] of textOf(["sockets", "udp"]).matchAll(HEX_ADDRESS)) standIns.addAddress(hex, decodeAddress(hex));
  // Only a route's destination and gateway are addresses.
  for (const line of capture.sources.routes?.lines ?? [])
    for (const hex of splitWords(line).slice(1, 3)) standIns.addAddress(hex, decodeAddress(hex));
  for (const [, name = ""] of text.matchAll(FULL_NAME))
    for (const word of splitWords(name)) standIns.add(word, "person");
  for (const name of vault?.folders ?? []) standIns.add(name, "folder");
  for (const [path] of text.matchAll(PATH)) standIns.addPath(path);
  for (const word of splitWords((vault?.author ?? vault?.committer ?? "").replace(/<.*/, "")))
    standIns.add(word, "person");
  for (const name of vault?.remote
    ?.replace(/^\w+:\/\//, "")
    .split(/[/:]/)
    .slice(1) ?? [])
    standIns.add(name.replace(/\.git$/, ""), "project");
  // systemd spells a path's dashes so in the name of its mount unit.
  for (const [name, standIn] of [...standIns.all])
    for (const dash of ["\\x2d", "\\\\x2d"])
      if (name.includes("-")) standIns.all.set(name.replaceAll("-", dash), standIn);
  return standIns.all;
}
