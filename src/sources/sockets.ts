import { shortAddress } from "../formats/address.ts";
import { decodeAddress, parseTcpLine, parseUdpLine, parseUnixLine } from "../formats/proc-net.ts";
import { parseVsockLine } from "../formats/ss.ts";
import { isComplete } from "../model/outcome.ts";
import { RecordType } from "../model/records.ts";
import type { Sources } from "../model/sources.ts";
import { redactPath } from "../redact/values.ts";
import { toNumber, unique } from "../util/text.ts";
import type { Process } from "./processes.ts";
import { fileFacts, fileRecord } from "./shared/file-facts.ts";
import type { SourceModules } from "./shared/module.ts";
import { shownModes } from "./shared/shown.ts";

export interface Socket {
  protocol: "tcp" | "udp" | "unix" | "vsock";
  isListening: boolean;
  /** An address, or a Unix socket's path. */
  address?: string;
  port?: number;
  uid?: number;
  /** Every process that is known to hold it. */
  pids: number[];
  /** Read off a process's arguments, not seen in the kernel's tables. */
  isHint?: boolean;
}

export const SOCKET = new RecordType("sockets", ["proto", "state", "local", "uid", "inode", "pid"]);
const UDP = new RecordType("udp", SOCKET.fields);
export const SOCKET_FILE = fileRecord("socket-files");
export const VSOCK = new RecordType("vsock", ["state", "port", "pid"]);

/** The records of the TCP and Unix tables, listeners first, so that a cut loses them last. */
export function socketRecords(lines: readonly string[]): string[] {
  const sockets = lines.flatMap((line) => parseUnixLine(line) ?? parseTcpLine(line) ?? []);
  return ["listen", "connected"]
    .flatMap((state) => sockets.filter((socket) => socket.state === state))
    .map((socket) =>
      SOCKET.format(socket.proto === "unix" ? { ...socket, local: redactPath(socket.local ?? "") } : socket),
    );
}

export function udpRecords(lines: readonly string[]): string[] {
  return lines.flatMap((line) => parseUdpLine(line) ?? []).map((socket) => UDP.format(socket));
}

function vsockRecords(lines: string[]): string[] {
  return lines.flatMap((line) => parseVsockLine(line) ?? []).map((socket) => VSOCK.format(socket));
}

/** A forking server's workers all hold its listener. The eldest are the ones that matter. */
const MAX_HOLDERS = 8;

function vsockHints(processes: readonly Process[]): Socket[] {
  return processes.flatMap(({ pid, args = "" }) => {
    const flags = args.includes("vsock") ? [...args.matchAll(/--([\w-]{0,30}vsock[\w-]{0,30})[ =](\d+)/g)] : [];
    // Any other flag may name a port of the host's that it calls.
    const listening = flags.filter(([, flag]) => flag?.includes("listen"));
    return (listening.length ? listening : flags).map(
      ([, , port]) =>
        ({ protocol: "vsock", isListening: true, port: Number(port), pids: pid ? [pid] : [], isHint: true }) as Socket,
    );
  });
}

export function socketFacts(sources: Sources, processes: readonly Process[]): Socket[] {
  const holders = new Map<string | undefined, number[]>();
  for (const { pid, sockets = [] } of processes) {
    for (const inode of pid ? sockets : []) {
      holders.set(inode, [...(holders.get(inode) ?? []), pid as number].slice(0, MAX_HOLDERS));
    }
  }
  const listed = [...sources.records(SOCKET), ...sources.records(UDP)].map(
    ({ proto, state, local, uid, inode, pid }): Socket => {
      const base = {
        isListening: state === "listen",
        uid: toNumber(uid),
        pids: pid ? [Number(pid)] : (holders.get(inode) ?? []),
      };
      if (proto === "unix") return { protocol: "unix", ...base, address: local };
      const [hex = "", port] = local?.split(":") ?? [];
      const address = decodeAddress(hex);
      return {
        protocol: proto === "udp" ? "udp" : "tcp",
        ...base,
        address: address && shortAddress(address),
        port: toNumber(port && `0x${port}`),
      };
    },
  );
  const vsock = sources.records(VSOCK).map(
    ({ state, port, pid }): Socket => ({
      protocol: "vsock",
      isListening: state === "listen",
      port: toNumber(port),
      pids: pid ? [Number(pid)] : [],
    }),
  );
  const hints = isComplete(sources.get("vsock")) ? [] : vsockHints(processes);
  return [...vsock, ...hints, ...listed];
}

export function isOnAllInterfaces({ protocol, address }: Socket): boolean {
  return protocol === "tcp" && (address === "0.0.0.0" || address === "::");
}

/** `tcp:8080`, `vsock:2024` or `unix:/run/x.sock`: how a listener is written in reports and policies. */
export function listenerName({ protocol, port, address }: Socket): string {
  return `${protocol}:${protocol === "unix" ? address : port}`;
}

export function listenerNames(sockets: readonly Socket[]): string[] {
  return unique(sockets.filter(({ isListening }) => isListening).map(listenerName));
}

export default {
  sockets: { records: [SOCKET] },
  udp: { records: [UDP] },
  "socket-files": {
    records: [SOCKET_FILE],
    show: ({ sources, quoted }) => [
      shownModes(fileFacts(sources, SOCKET_FILE).filter(({ path }) => quoted.includes(path))),
    ],
  },
  vsock: { records: [VSOCK], filter: vsockRecords },
} satisfies SourceModules;
