import { posix } from "node:path";
import { probes, type SourceSpec } from "../../catalogue/probes.ts";
import { statusField } from "../../formats/proc-status.ts";
import { redactPath } from "../../redact/values.ts";
import { KERNEL_TREES, MASK, OUTSIDE_SOCKET, SANDBOX_SETTING } from "../../sources/local-sandbox.ts";
import { globAny } from "../../util/glob.ts";
import { compact, unique } from "../../util/text.ts";
import type { Files } from "../files.ts";
import { readMountTable } from "../mounts.ts";
import { PathJudge } from "../path-access.ts";
import { type Lines, NOT_UNDER_ROOT, type ReadContext } from "../read-context.ts";
import { judgePaths } from "./named-paths.ts";
import { statEach, statValues } from "./stat.ts";

const MAX_MASKS = 400;
const MAX_SOCKETS = 40;
const MAX_ENTRIES = 600;
/** Deep enough for /run/user/1000/gnupg/S.gpg-agent and /tmp/ssh-XXXX/agent.1. */
const DEPTHS: Record<string, number> = { "/run": 4, "/tmp": 2 };
/** These hold a file for each device or unit, and no socket. */
const BUSY_FOLDER = /^\/run\/(?:udev\/.|systemd\/(?:units|generator|inaccessible|propagate)|firejail$)/;
/** A sandbox makes these anew for its command to use, and does not mean to hide anything by it. */
const SCRATCH = /^\/(?:tmp|var\/tmp|run(?:\/lock|\/shm|\/user\/\d+|\/credentials\/.*|\/firejail(?:\/.*)?)?)?$/;
/** The value of SSH_AUTH_SOCK, DOCKER_HOST=unix:///run/docker.sock or DBUS_SESSION_BUS_ADDRESS=unix:path=/run/bus,guid=1. */
const SOCKET_ADDRESS = /^(?:unix:(?:\/\/|path=))?(\/[^,;:]*)/;
const SOCKET_VARIABLE = /SOCK|_HOST$|_ADDRESS$|_IPC_|^TMUX$/;

/** Whether a local sandbox may be around us. Elsewhere these sources would only cost time. */
function seemsConfined(context: ReadContext): boolean {
  const { files } = context.ignoring("any", "`status` and `processes` record these refusals");
  return (
    files.landlockSigns().length > 0 ||
    statusField(files.read("/proc/self/status").value ?? "", "NoNewPrivs") === "1" ||
    globAny(probes.processes.jailLaunchers, files.read("/proc/1/comm").value?.trim() ?? "")
  );
}

type Reader = (context: ReadContext, spec: SourceSpec) => Promise<Lines>;

function inSandbox(read: Reader): Reader {
  return async (context, spec) => {
    if (!context.isLive) return context.recordOutcome(NOT_UNDER_ROOT);
    return (await context.shared(seemsConfined)) ? read(context, spec) : undefined;
  };
}

export const readMasks = inSandbox(async (context) => {
  const mounts = await context.shared(readMountTable);
  const judge = new PathJudge(context, mounts);
  const cwd = context.files.link("/proc/self/cwd").value;
  const points = mounts
    .filter(({ at, type = "" }) => type.endsWith("tmpfs") && at !== cwd && !KERNEL_TREES.test(at) && !SCRATCH.test(at))
    .map(({ at }) => at);
  return context.truncate(unique(points), MAX_MASKS).flatMap((path) => {
    const kind = judge.maskAt(path);
    return kind ? MASK.format({ path: redactPath(path), kind }) : [];
  });
});

/** The sockets near the top of a tree. No link is followed. */
function socketsIn(top: string, files: Files, context: ReadContext): string[] {
  const sockets: string[] = [];
  let level = [top];
  for (let depth = 0; depth < (DEPTHS[top] ?? 1); depth++) {
    const entries = level.flatMap((folder) => files.list(folder).value?.map((name) => posix.join(folder, name)) ?? []);
    const found = context.truncate(entries, MAX_ENTRIES).map((path) => [path, files.stat(path, false).value] as const);
    sockets.push(...found.flatMap(([path, stats]) => (stats?.isSocket() ? path : [])));
    level = found.flatMap(([path, stats]) => (stats?.isDirectory() && !BUSY_FOLDER.test(path) ? path : []));
  }
  return sockets;
}

export const readOutsideSockets = inSandbox(async (context, { paths }) => {
  const files = context.files.ignoring("denied", "the tenant cannot connect to a socket in a folder that is denied");
  const named = Object.entries(context.environment ?? {}).map(
    ([name, value = ""]) => SOCKET_VARIABLE.test(name) && SOCKET_ADDRESS.exec(value)?.[1],
  );
  // These can be reached by name even where their folders cannot be listed.
  const usual = [`/run/user/${context.uid}/bus`, "/run/dbus/system_bus_socket", "/run/docker.sock"];
  const found = [...compact(named), ...usual, ...paths.flatMap((top) => socketsIn(top, files, context))];
  const sockets = statEach(found, files).filter(([, stats]) => stats.isSocket());
  return context
    .truncate(sockets, MAX_SOCKETS)
    .map(([path, stats]) => OUTSIDE_SOCKET.format({ ...statValues(path, stats, files), modified: undefined }));
});

export const readSandboxSettings = inSandbox((context, { paths }) => judgePaths(paths, SANDBOX_SETTING, context));
