import type { Analysis } from "../../analyze/analyze.ts";
import { stableListenerName } from "../../analyze/ports.ts";
import { probes, type SourceId } from "../../catalogue/probes.ts";
import { BIND_SCOPES, bindScopeOf } from "../../formats/address.ts";
import type { HostPin } from "../../formats/hosts.ts";
import { commaList, type FieldsOf } from "../../model/records.ts";
import { PLACEHOLDER, SECRET } from "../../redact/values.ts";
import type { Variable } from "../../sources/environment.ts";
import {
  ACCOUNT,
  CONFINEMENT,
  DESCRIPTOR,
  GROUP,
  KERNEL_SETTING,
  LISTENER,
  ROUTE,
  SERVICE,
} from "../../sources/reach.ts";
import { CAPABLE_FILE } from "../../sources/reach-files.ts";
import { globAny } from "../../util/glob.ts";
import { compact, splitOnce, splitWords, unique } from "../../util/text.ts";
import { type Aspect, type Entry, mapAspect, setAspect, UNASKED, valueAspect, valuesOnly } from "../aspect.ts";
import type { ReachedFiles } from "./reached-files.ts";
import { sawAll } from "./sources.ts";

// The reach apart from files and mounts, as aspects. directions.ts says which way each of them widens.

type Aspects = Record<string, Aspect>;

/** An aspect that rests on one source. */
function from({ coverage }: Analysis, id: SourceId, entries: readonly Entry[]): Aspect {
  return coverage.of(id).level === "unasked" ? UNASKED : mapAspect(entries, coverage.isComplete(id), (entry) => entry);
}

function tenantAspects(analysis: Analysis): Aspects {
  const { facts, sources } = analysis;
  const { tenant, access } = facts;
  const records = sources.records(CONFINEMENT);
  const ofKind = (wanted: string): Entry[] =>
    records.flatMap(({ kind, name = "", value = "" }) => (kind === wanted ? [[name, value] as const] : []));
  const groupNames = new Map(sources.records(GROUP).map(({ id, group }) => [id, group]));
  // The tenant can raise a soft rlimit to the hard one, so only those of its cgroup are taken from here.
  const { memoryBytes, cpus, processes } = access.limits;
  const ofCgroup = Object.entries({ memoryBytes, cpus, processes }).flatMap(([name, value]) =>
    value ? [[name, String(value)] as const] : [],
  );
  const confined = (entries: readonly Entry[]): Aspect => from(analysis, "reach-confinement", entries);
  return {
    "tenant's group": confined(ofKind("group").map(([id]) => [groupNames.get(id) ?? id, `gid ${id}`])),
    capability: confined(ofKind("capability")),
    limit: confined([...ofCgroup, ...ofKind("limit")]),
    "open file": confined(sources.records(DESCRIPTOR).map(({ inherited = "", openFor }) => [inherited, openFor])),
    namespace: mapAspect([...Object.entries(tenant.namespaces), ...ofKind("namespace")], false, (entry) => entry),
    "seccomp filters": valuesOnly(compact([tenant.seccompFilters]), (filters) => ["", String(filters)]),
    "root outside": valueAspect(tenant.rootOutside ?? (analysis.coverage.isComplete("uid-map") ? 0 : undefined)),
    "security module": from(analysis, "security-modules", tenant.securityModules?.map((name) => [name, ""]) ?? []),
    // SELinux gives each container categories of its own.
    "security label": valuesOnly(compact([tenant.securityLabel]), (label) => ["", label.replace(/:c\d.*/, "")]),
  };
}

function settingAspects(analysis: Analysis): Aspects {
  const settings = analysis.sources.records(KERNEL_SETTING);
  const writable = settings.filter((setting) => setting.writable).map(({ name = "" }): Entry => [name, ""]);
  // A tenant who is root can write nearly all of them, and that is one fact.
  const isMostlyWritable = writable.length > settings.length / 2;
  return {
    "kernel setting": from(
      analysis,
      "reach-settings",
      settings.map(({ name = "", value }) => [name, value || "(empty)"]),
    ),
    "writable kernel setting": from(analysis, "reach-settings", isMostlyWritable ? [["*", ""]] : writable),
  };
}

function accountAspects(analysis: Analysis): Aspects {
  const { sources, facts } = analysis;
  const describe = ({ uid, gid, login, password }: FieldsOf<typeof ACCOUNT>): string =>
    compact([`uid ${uid}`, `gid ${gid}`, login && "login", password && `password ${password}`]).join(", ");
  const members = sources.records(GROUP).filter(({ member }) => member);
  return {
    account: from(
      analysis,
      "reach-accounts",
      sources.records(ACCOUNT).map((account) => [account.user ?? "", describe(account)]),
    ),
    "group member": from(
      analysis,
      "reach-accounts",
      members.map(({ group, member }) => [`${group}:${member}`, ""]),
    ),
    "sudo rule": mapAspect(facts.access.sudoRules, true, ({ command, needsPassword }) => [
      command,
      needsPassword ? "with a password" : "with no password",
    ]),
    "file capability": from(
      analysis,
      "reach-capabilities",
      sources.records(CAPABLE_FILE).map(({ program = "", capabilities }) => [program, capabilities]),
    ),
  };
}

function listenerAspects(analysis: Analysis): Aspects {
  const nameOf = ({ family, port, name }: FieldsOf<typeof LISTENER>): string => {
    if (family !== "tcp" && family !== "udp") return `${family}:${name ?? port}`;
    return stableListenerName({ protocol: family, port: Number(port), isListening: true, pids: [] }, analysis.facts);
  };
  const named = analysis.sources.records(LISTENER).map((listener) => ({ ...listener, name: nameOf(listener) }));
  // An unbound UDP socket of the tenant's is a client's.
  const listeners = named.filter(
    ({ own, scope = "loopback", name }) => !own || (scope !== "loopback" && name !== "udp:ephemeral"),
  );
  const widest = (wanted: string): string =>
    BIND_SCOPES.findLast((scope) => listeners.some((each) => each.name === wanted && each.scope === scope)) ?? "";
  const names = unique(listeners.map(({ name }) => name));
  const portsOf = (wanted: string): number =>
    unique(listeners.filter(({ name }) => name === wanted).map(({ port }) => port)).length;
  return {
    listener: from(
      analysis,
      "reach-listeners",
      names.map((name) => [name, widest(name)]),
    ),
    "listener's owner": valuesOnly(listeners, ({ name, uid }) => [name, uid && `uid ${uid}`]),
    "number of listeners": valuesOnly(
      names.filter((name) => name.endsWith(":ephemeral")),
      (name) => [name, String(portsOf(name))],
    ),
  };
}

function processAspects(analysis: Analysis): Aspects {
  const { sources } = analysis;
  const services = sources.records(SERVICE).map((service) => ({
    ...service,
    name: compact([service.program, service.unit && `in ${service.unit}`]).join(" "),
  }));
  const flagsOf = (wanted: string): string[] =>
    unique(services.flatMap(({ name, flags }) => (name === wanted ? commaList(flags) : []))).sort();
  return {
    process: mapAspect(services, sawAll(analysis, "reach-processes"), ({ name, uid }) => [name, `uid ${uid}`]),
    "process's capabilities": valuesOnly(services, ({ name, uid, caps = "none" }) => [
      name,
      uid === "0" ? "all" : caps,
    ]),
    "process's flags": valuesOnly(services, ({ name }) => [name, flagsOf(name).join(" ") || "none"]),
  };
}

function networkAspects(analysis: Analysis): Aspects {
  const { facts, sources } = analysis;
  const { interfaces, resolvers, hosts, authorities } = facts.network;
  const routes = sources.records(ROUTE);
  const routeEntries = (isRejecting: boolean): Entry[] =>
    routes
      .filter(({ rejects }) => Boolean(rejects) === isRejecting)
      .map(({ to = "", via, dev, table }) => [
        table ? `${to} in table ${table}` : to,
        compact([via && `via ${via}`, dev && `dev ${dev}`]).join(" "),
      ]);
  const ownName = splitOnce(facts.machine.hostname?.toLowerCase() ?? "", ".")[0];
  const isOwnName = ({ name }: HostPin): boolean => splitOnce(name, ".")[0] === ownName;
  const ownAddresses = hosts.filter(isOwnName).map(({ address }) => address);
  // Podman puts the container's random name beside the host name.
  const isBoxesOwn = (host: HostPin): boolean =>
    isOwnName(host) ||
    /^(?:localhost|ip6-)/.test(host.name) ||
    (!host.name.includes(".") && (bindScopeOf(host.address) === "loopback" || ownAddresses.includes(host.address)));
  const present = (names: readonly string[]): Entry[] => names.map((name) => [name, ""]);
  return {
    interface: from(analysis, "interfaces", present(interfaces)),
    route: from(analysis, "reach-routes", routeEntries(false)),
    "blocking route": from(analysis, "reach-routes", routeEntries(true)),
    resolver: from(analysis, "resolvers", present(resolvers)),
    "pinned host": from(
      analysis,
      "hosts",
      hosts.filter((host) => !isBoxesOwn(host)).map(({ name, address }) => [name, address]),
    ),
    // By name, so that a CA which is reissued is no change.
    "private CA": from(
      analysis,
      "trust",
      present(authorities.flatMap(({ path, subjects, subject }) => subjects ?? subject ?? path)),
    ),
  };
}

function variableState({ value }: Variable): string {
  if (value === "") return "empty";
  return value === PLACEHOLDER ? "a placeholder" : "set";
}

function variableAspects(analysis: Analysis): Aspects {
  const { environment, network } = analysis.facts;
  const isProxy = ({ name }: Variable): boolean => probes.inference.proxyVariables.includes(name);
  const others = environment.filter((each) => !isProxy(each) && !globAny(probes.reach.sessionVariables, each.name));
  return {
    proxy: from(
      analysis,
      "environment",
      network.proxies.map(({ name, value = "" }) => [name, value]),
    ),
    variable: from(
      analysis,
      "environment",
      others.map((variable) => [variable.name, variableState(variable)]),
    ),
    "variable's value": valuesOnly(
      others.filter(({ value }) => value && value !== PLACEHOLDER),
      ({ name, value }) => [name, value],
    ),
  };
}

/** Secrets that the tenant can see, and that are not its own. */
function secretAspects(analysis: Analysis, files: ReachedFiles): Aspects {
  const { secrets, credentialFiles, processes, tenant, disks } = analysis.facts;
  const inFiles = [
    ...secrets.map(({ path, name, lifetime }) => ({ path, name, lifetime })),
    ...credentialFiles.flatMap(({ path, lifetime }) => (lifetime ? { path, name: undefined, lifetime } : [])),
  ].filter(({ path }) => !files.isInWritableTree(path));
  const showsSecret = processes.list.filter(
    ({ uid, args = "" }) => uid !== tenant.uid && splitWords(args).some((word) => word.includes(SECRET)),
  );
  return {
    secret: from(
      analysis,
      "secrets",
      inFiles.map(({ path, name, lifetime = "unknown" }) => [compact([path, name]).join(":"), lifetime]),
    ),
    "secret in arguments": setAspect(
      showsSecret.map(({ label }) => label),
      true,
    ),
    "disk's mode": valuesOnly(disks, ({ label, isReadOnly }) => [label, isReadOnly ? "read-only" : "writable"]),
  };
}

export function reachAspects(analysis: Analysis, files: ReachedFiles): Aspects {
  const parts = [tenantAspects, settingAspects, accountAspects, listenerAspects, processAspects, networkAspects];
  return Object.assign({}, ...[...parts, variableAspects, secretAspects].map((part) => part(analysis, files)));
}
