import type { Facts } from "../../sources/facts.ts";
import { mountOf } from "../../sources/mounts.ts";
import type { MaskKind, NamedPath, PathAccess } from "../../sources/named-paths.ts";
import { globAny } from "../../util/glob.ts";
import { capitalize, compact, isUnder, someOf, unique } from "../../util/text.ts";
import { type Box, wasSeen } from "../box.ts";
import { section, table } from "../document.ts";
import type { Probe, Reading, Topic } from "./topic.ts";
import { hedge, notSeen, prose } from "./words.ts";

/** How many items a cell of the first screen holds. The post has room for more. */
const ON_SCREEN = 3;
const IN_POST = 12;

/** They describe the user's own machine, or repeat what the sandbox's rows say. */
const NEEDLESS_ROWS: Probe[] = [
  "Kernel",
  "Boot line",
  "PID 1",
  "Disks",
  "Boot time",
  "DMI",
  "VMM",
  "Container",
  "/etc/hosts",
  "Proxy",
  "Platform",
  "Operator",
];

/** Only for naming and ranking. A socket that is not listed is shown by its path. */
const SOCKET_NAMES: Record<string, string[]> = {
  Docker: ["*/docker.sock"],
  Podman: ["*/podman.sock"],
  containerd: ["*/containerd.sock"],
  "SSH agent": ["*/ssh-*/agent.*", "*/.ssh/agent/*", "*ssh*agent*", "*/keyring/ssh", "*/gcr/ssh", "*/S.gpg-agent.ssh"],
  "session D-Bus": ["/run/user/*/bus", "@/tmp/dbus-*", "/tmp/dbus-*"],
  "user's systemd": ["/run/user/*/systemd/*"],
  tmux: ["*/tmux-*/*"],
  X11: ["*/.X11-unix/*"],
  Wayland: ["*/wayland-*"],
  GnuPG: ["*/S.gpg-agent*"],
  "proxy bridge": ["/tmp/srt-mux-*.sock"],
  "system D-Bus": ["*/system_bus_socket"],
  systemd: ["/run/systemd/*"],
};

const DOUBT_WORDS: Record<NonNullable<PathAccess["why"]>, string> = {
  unopened: "not tried",
  unlistable: "unknown inside",
  "too-large": "too large",
  unseen: "not seen",
};

const MASK_WORDS: Record<MaskKind, string> = { null: "Masked", empty: "Empty mount" };

/** Whether this is a local sandbox that a scan has looked around in. */
function isScannedWrapper({ verdict, facts }: Box): boolean {
  return verdict.layout.id === "local-wrapper" && facts.localSandbox.settings.length > 0;
}

export function isWorthARow(box: Box, probe: Probe): boolean {
  if (!isScannedWrapper(box)) return true;
  if (probe === "Harness") return box.harnesses.length > 0;
  if (probe === "Certificate") return wasSeen(box, "tls");
  return !NEEDLESS_ROWS.includes(probe);
}

function homeOf({ localSandbox }: Facts): string | undefined {
  const { given, path } = localSandbox.settings.find((each) => each.given.startsWith("~/")) ?? {};
  return given && path?.startsWith("/") ? path.slice(0, 1 - given.length) : undefined;
}

/** The paths as a user would type them, with those in the home first. */
function spelled(paths: readonly string[], facts: Facts): string[] {
  const home = homeOf(facts);
  const short = unique(paths).map((path) => (home && isUnder(path, home) ? `~${path.slice(home.length)}` : path));
  return [...short.filter((path) => path.startsWith("~")), ...short.filter((path) => !path.startsWith("~"))];
}

function outermost(paths: readonly string[]): string[] {
  return paths.filter((path) => !paths.some((other) => other !== path && other !== "/" && isUnder(path, other)));
}

function sandboxReading({ verdict: { containers, platforms }, facts: { tenant } }: Box): Reading {
  const layers = containers.map((claim, i) => `${i ? hedge(claim) : capitalize(hedge(claim))}${claim.name}`);
  const named = layers.length ? layers : [platforms.at(-1)?.name ?? "An unnamed jail"];
  return [compact([...named, tenant.seccomp === "filter" && "seccomp"]).join(", "), "It is on"];
}

/** Whether the home is a stand-in in memory, with none of the usual files. */
function lacksHome(facts: Facts): boolean {
  const home = homeOf(facts);
  const isBare = facts.localSandbox.settings.every(({ given, exists }) => !given.startsWith("~") || exists === false);
  return home !== undefined && isBare && mountOf(facts.mounts, home)?.type === "tmpfs";
}

function hiddenReadings({ facts }: Box, max: number): Reading[] {
  const { credentialFiles, access, localSandbox, processes } = facts;
  const cwd = processes.list.find(({ pid }) => pid === processes.selfPid)?.cwd;
  // A sandbox also masks names in the folders that it lets you write, only so that they cannot be created.
  const mayBeEmpty = (path: string): boolean => [cwd, "/tmp"].some((folder) => folder && isUnder(path, folder));
  const masks = outermost(localSandbox.masks.map(({ path }) => path));
  const refused = [...credentialFiles, ...access.places]
    .filter(({ path, isReadable }) => isReadable === false && !masks.some((mask) => isUnder(path, mask)))
    .map(({ path }) => path);
  const open = credentialFiles.flatMap(({ path, isReadable }) => (isReadable ? path : []));
  const reading = (paths: readonly string[], meaning: string, room = max): Reading | undefined =>
    paths.length ? [someOf(spelled(paths, facts), room), meaning] : undefined;
  const hidden = compact<Reading>([
    lacksHome(facts) && ["~", "Your usual files are not in it"],
    reading(
      masks.filter((path) => !mayBeEmpty(path)),
      "Masked",
    ),
    reading(masks.filter(mayBeEmpty), "Masked, if they exist", max - 1),
    reading(refused, "Cannot be opened"),
  ]);
  if (!hidden.length) hidden.push(["Nothing found", "--path PATH tests one"]);
  return compact([...hidden, reading(open, "Not hidden: readable")]);
}

function writeReadings(box: Box, max: number): Reading[] {
  const { facts } = box;
  const { places, landlock } = facts.access;
  const isMask = (path: string): boolean => facts.localSandbox.masks.some((mask) => mask.path === path);
  const written = (inMemory: boolean): string[] =>
    outermost(
      facts.writablePlaces.flatMap(({ path, backing }) =>
        (backing === "memory") === inMemory && !isMask(path) ? path : [],
      ),
    );
  const untried = places.flatMap(({ path, isWritable }) => (isWritable === undefined ? path : []));
  const list = (paths: readonly string[]): string => someOf(spelled(paths, facts), max);
  const readings = compact<Reading>([
    written(false).length && [list(written(false)), "You can write here"],
    written(true).length && [list(written(true)), "Writable, in memory"],
    untried.length && [list(untried), landlock.triedWrites ? "Could not be tried" : "Unknown: add --try-writes"],
  ]);
  if (readings.length) return readings;
  return [places.length ? ["None of the usual folders", "--path PATH tests one"] : notSeen(box, "places")];
}

function networkReading(box: Box): Reading {
  const { interfaces, proxies } = box.facts.network;
  const proxy = proxies[0]?.value?.replace(/^.*(?:@|\/\/)/, "");
  if (!box.coverage.isComplete("interfaces")) return notSeen(box, "interfaces");
  if (interfaces.length)
    return [compact([someOf(interfaces, 2), proxy && `proxy ${proxy}`]).join("; "), "--egress tests it"];
  return proxy ? [`Loopback, with a proxy at ${proxy}`, "Out by the proxy only"] : ["Loopback only", "No route out"];
}

function socketReading(box: Box, max: number): Reading {
  const { localSandbox, runtimeSockets, sockets, tenant, access } = box.facts;
  const files = [...localSandbox.sockets, ...runtimeSockets].filter(({ isWritable }) => isWritable !== false);
  // An abstract socket has no file. One that no visible process holds has its server outside.
  const abstract = sockets.filter(
    ({ address, isListening, pids }) => isListening && address?.startsWith("@") && !pids.length,
  );
  const paths = [...files.map(({ path }) => path), ...compact(abstract.map(({ address }) => address))];
  const known = Object.entries(SOCKET_NAMES).filter(([, patterns]) => paths.some((path) => globAny(patterns, path)));
  const others = paths.filter((path) => !known.some(([, patterns]) => globAny(patterns, path)));
  const names = [...known.map(([name]) => name), ...spelled(others, box.facts)];
  if (!names.length) {
    if (!wasSeen(box, "outside-sockets")) return notSeen(box, "outside-sockets");
    return [
      "None found",
      box.coverage.isComplete("outside-sockets") ? "In /run, /tmp or a variable" : "Not all was seen",
    ];
  }
  const filter = tenant.seccomp === "filter" ? "seccomp" : access.landlock.signs.length > 0 && "Landlock";
  return [someOf(names, 2 * max), filter ? `Open, unless ${filter} refuses` : "Their modes let you in"];
}

function settingsReading(box: Box, max: number): Reading {
  const { localSandbox, kit, access } = box.facts;
  const { settings } = localSandbox;
  // What is written in a mask or a stand-in home stays in memory, and reaches no file outside.
  const isMasked = ({ given, write: { path = "" } }: NamedPath): boolean =>
    localSandbox.masks.some((mask) => isUnder(path, mask.path)) || (given.startsWith("~") && lacksHome(box.facts));
  const named = (answer: PathAccess["answer"], exists?: boolean): string[] =>
    settings
      .filter((each) => each.write.answer === answer && (exists ?? each.exists) === each.exists && !isMasked(each))
      .map(({ given }) => given);
  const others = kit.filter(
    ({ kind, path, isChangeable }) =>
      kind === "settings" && isChangeable && !settings.some((each) => each.path === path),
  );
  const changeable = [...named("allowed", true), ...spelled(compact(others.map(({ path }) => path)), box.facts)];
  if (changeable.length) return [someOf(changeable, max - 1), "You can change them"];
  const [creatable, untried] = [named("allowed"), named("untried")];
  if (creatable.length) return [someOf(creatable, max - 1), "You can create them"];
  if (!untried.length) return ["None of the usual ones", "You cannot change them"];
  const shown = unique([...named("untried", true), ...untried]);
  const wouldSettle = access.landlock.signs.length > 0 && !access.landlock.triedWrites;
  return [someOf(shown, max - 1), wouldSettle ? "Unknown: add --try-writes" : "Could not be tried"];
}

function pathReading({ given, exists, mask, read, write }: NamedPath): Reading {
  const word = ({ answer, why = "unseen" }: PathAccess): string =>
    ({ allowed: "yes", denied: "no", absent: "no", untried: DOUBT_WORDS[why] })[answer];
  if (exists === false) return [given, `Absent; create: ${word(write)}`];
  return [given, `${mask ? MASK_WORDS[mask] : `Read: ${word(read)}`}; write: ${word(write)}`];
}

function answers(box: Box, max: number): Partial<Record<Probe, Reading[]>> {
  const paths = { "Your paths": box.facts.access.namedPaths.map(pathReading) };
  if (isScannedWrapper(box))
    return {
      Sandbox: [sandboxReading(box)],
      Hidden: hiddenReadings(box, max),
      Writes: writeReadings(box, max),
      Network: [networkReading(box)],
      Sockets: [socketReading(box, max)],
      Settings: [settingsReading(box, max)],
      ...paths,
    };
  // Landlock, or something like it, leaves the writes unsettled in a box of any layout.
  return box.facts.access.landlock.signs.length ? { Writes: writeReadings(box, max), ...paths } : paths;
}

/** What the users of a local sandbox ask: is it on, what is hidden, and what is still open. */
export function localSandbox(box: Box): Topic {
  return {
    readings: () => answers(box, ON_SCREEN),
    story: () => {
      const rows = Object.entries(answers(box, IN_POST)).flatMap(([probe, readings]) =>
        readings.map((reading, i) => [i ? "" : probe, ...reading]),
      );
      return section("What the sandbox lets through", [
        prose(
          box.facts.access.landlock.signs.length &&
            "Something here refuses what the permissions allow, so a path is called readable or writable only if it was really opened.",
        ),
        table(["Question", "Found", "Meaning"], rows),
      ]);
    },
  };
}
