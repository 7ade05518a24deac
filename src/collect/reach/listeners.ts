import { bindScopeOf } from "../../formats/address.ts";
import { decodeAddress, type Listener, parseListenerLine } from "../../formats/proc-net.ts";
import { redactPath } from "../../redact/values.ts";
import { LISTENER } from "../../sources/reach.ts";
import { splitOnce } from "../../util/text.ts";
import type { Lines, ReadContext } from "../read-context.ts";
import { listProcesses, type SeenProcess } from "./processes.ts";

const TABLES = ["tcp", "tcp6", "udp", "udp6", "udplite", "udplite6", "raw", "raw6", "icmp", "icmp6", "packet", "unix"];
export const MAX_TABLE_BYTES = 16 * 1024 * 1024;

export function listListeners({ files }: ReadContext): Listener[] {
  return [...TABLES, "sctp/eps"].flatMap((table) => {
    const lines = files.read(`/proc/net/${table}`, MAX_TABLE_BYTES).value?.split("\n") ?? [];
    return lines.flatMap((line) => parseListenerLine(table.replace(/6$|\/eps$/, ""), line) ?? []);
  });
}

function socketsOf(processes: readonly SeenProcess[], context: ReadContext): Set<string | undefined> {
  const files = context.files.ignoring("any", "a socket whose holder is not known is never taken for the tenant's");
  const links = processes.flatMap(({ pid }) =>
    (files.list(`/proc/${pid}/fd`).value ?? []).map((descriptor) => files.link(`/proc/${pid}/fd/${descriptor}`).value),
  );
  return new Set(links.flatMap((link) => /^socket:\[(\d+)\]$/.exec(link ?? "")?.[1] ?? []));
}

/** `earlier` was listed before the walk. A socket that is not in both lists was a client's, as for a DNS query. */
export async function readListeners(context: ReadContext, earlier: readonly Listener[]): Promise<Lines> {
  if (!context.files.stat("/proc/net/tcp").value) return undefined;
  const wasOpen = new Set(earlier.map(({ inode }) => inode));
  const listeners = listListeners(context).filter(({ inode }) => wasOpen.has(inode));
  const processes = await context.ignoring("any", "`reach-processes` records it").shared(listProcesses);
  // A harness or a service may run as the tenant, but what it opens is not the tenant's work.
  const isWork = ({ isTenants, isAncestor }: SeenProcess): boolean => isTenants && !isAncestor;
  const ofOurUser = processes.filter(({ uid }) => uid === String(context.uid));
  const held = socketsOf(ofOurUser.filter(isWork), context);
  const others = socketsOf(
    ofOurUser.filter((process) => !isWork(process)),
    context,
  );
  return listeners.map(({ family, local = "", uid, inode }) => {
    const isTenants = held.has(inode) || (context.uid !== 0 && uid === String(context.uid));
    const own = isTenants && !others.has(inode) ? "yes" : undefined;
    // systemd and the kernel end some abstract names with a random number.
    if (family === "unix") return LISTENER.format({ family, name: redactPath(local.replace(/\d{6,}/g, "N")), own });
    const [hex, port = "0"] = splitOnce(local, ":");
    return LISTENER.format({
      family,
      port: Number.parseInt(port, 16),
      scope: bindScopeOf(decodeAddress(hex)),
      uid,
      own,
    });
  });
}
