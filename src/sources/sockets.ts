import { CUT, isComplete } from "../capture/outcome.ts";
import { RecordType } from "../capture/records.ts";
import type { Sources } from "../capture/sources.ts";
import type { Files } from "../collect/files.ts";
import { awkCall } from "../collect/shell/awk-text.ts";
import type { Process, Socket } from "../facts/types.ts";
import { shortAddress } from "../formats/address.ts";
import {
  datagramPath,
  decodeAddress,
  encodeAddress,
  parseTcpLine,
  parseUdpLine,
  parseUnixLine,
} from "../formats/proc-net.ts";
import { parseVsockLine } from "../formats/ss.ts";
import { probes } from "../generated/probes.ts";
import { SPECS } from "../generated/source-specs.ts";
import type { Draft } from "../input/transcript/draft.ts";
import type { LineReader } from "../input/transcript/exchange.ts";
import { type ListenerRow, listenerTable } from "../input/transcript/sockets.ts";
import { redactPath } from "../redact/values.ts";
import { present, toNumber, unique } from "../util/text.ts";
import { recordProcess } from "./processes.ts";
import type { Reader, SourceModules } from "./shared/module.ts";
import { shownModes } from "./shared/shown.ts";
import { statEach, statRecord, statValues } from "./shared/stat-reader.ts";
import { commandReader, type Filter } from "./shared/text-readers.ts";

const SOCKET = new RecordType("sockets", ["proto", "state", "local", "uid", "inode", "pid"]);
const UDP = new RecordType("udp", SOCKET.fields);
export const SOCKET_FILE = statRecord("socket-files");
const VSOCK = new RecordType("vsock", ["state", "port", "pid"]);

const UNIX_TABLE = "/proc/net/unix";
const TABLE_BYTES = 4 * 1024 * 1024;

/** The records of the TCP and Unix tables, listeners first, so that a cut loses them last. */
export function socketRecords(lines: readonly string[]): string[] {
  const sockets = lines.flatMap((line) => parseUnixLine(line) ?? parseTcpLine(line) ?? []);
  return ["listen", "connected"]
    .flatMap((state) => sockets.filter((socket) => socket.state === state))
    .map((socket) =>
      SOCKET.format(socket.proto === "unix" ? { ...socket, local: redactPath(socket.local ?? "") } : socket),
    );
}

export function listeningPorts(files: Files): (number | undefined)[] {
  const lines = SPECS.sockets.paths.flatMap((path) => files.read(path, TABLE_BYTES).value?.split("\n") ?? []);
  return lines
    .map(parseTcpLine)
    .map((socket) => (socket?.state === "listen" ? toNumber(`0x${socket.local?.split(":")[1]}`) : undefined));
}

const reader: Reader = {
  reads: ({ paths }) => paths,
  read(context, { paths }) {
    const { files } = context;
    const { sockets: most } = probes.collection.limits;
    const read = paths.map((path) => files.read(path, TABLE_BYTES));
    const tables = read.flatMap(({ value }) => value ?? []);
    // Where there are socket tables at all, there is one for TCP, and it has a header.
    if (tables.length && (read[0]?.status === "absent" || read[0]?.value === ""))
      context.recordOutcome({ status: "masked", path: paths[0] });
    const lines = socketRecords(tables.flatMap((table) => table.split("\n")));
    if (lines.length > most) context.recordOutcome(CUT);
    return tables.length ? lines.slice(0, most) : undefined;
  },
  awk: ({ paths }) => awkCall("read_sockets", paths),
  isBatched: true,
};

export function udpRecords(lines: readonly string[]): string[] {
  return lines.flatMap((line) => parseUdpLine(line) ?? []).map((socket) => UDP.format(socket));
}

const udpReader: Reader = {
  reads: ({ paths }) => paths,
  read(context, { paths }) {
    const { files } = context;
    const { sockets: most } = probes.collection.limits;
    const tables = paths.flatMap((path) => files.read(path, TABLE_BYTES).value ?? []);
    const sockets = udpRecords(tables.flatMap((table) => table.split("\n")));
    if (sockets.length > most) context.recordOutcome(CUT);
    return tables.length ? sockets.slice(0, most) : undefined;
  },
  awk: ({ paths }) => awkCall("read_udp", paths),
  isBatched: true,
};

const socketFileReader: Reader = {
  reads: () => [UNIX_TABLE, "the mode of each socket there that listens or takes datagrams"],
  read({ files }) {
    const listening = files
      .read(UNIX_TABLE, TABLE_BYTES)
      .value?.split("\n")
      .map((line) => parseUnixLine(line)?.local ?? datagramPath(line));
    const paths = present(listening ?? []).filter((path) => path.startsWith("/"));
    return (
      listening && statEach(paths, files).map(([path, stats]) => SOCKET_FILE.format(statValues(path, stats, files)))
    );
  },
  awk: () => awkCall("read_socket_files", [UNIX_TABLE]),
};

export const VSOCK_FILTER: Filter = {
  apply: (lines) => lines.flatMap((line) => parseVsockLine(line) ?? []).map((socket) => VSOCK.format(socket)),
  awk: "vsock_rows",
};

/** A forking server's workers all hold its listener. The eldest are the ones that matter. */
const MOST_HOLDERS = 8;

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

function recordListener({ protocol, address, port, pid, name }: ListenerRow, draft: Draft): true {
  const local = `${encodeAddress(address)}:${port.toString(16).toUpperCase().padStart(4, "0")}`;
  if (pid && name) recordProcess({ pid, argv: [name] }, draft);
  return draft.merge(SOCKET, `${protocol} ${local}`, { proto: protocol, state: "listen", local, pid });
}

const vsockLine: LineReader = (text, exchange) => {
  const socket =
    text.startsWith("v_str ") || exchange.step("ss")?.args.includes("--vsock") ? parseVsockLine(text) : undefined;
  return socket !== undefined && exchange.draft.add("vsock", VSOCK.format(socket));
};

export function socketFacts(sources: Sources, processes: readonly Process[]): Socket[] {
  const holders = new Map<string | undefined, number[]>();
  for (const { pid, sockets = [] } of processes) {
    for (const inode of pid ? sockets : []) {
      holders.set(inode, [...(holders.get(inode) ?? []), pid as number].slice(0, MOST_HOLDERS));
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
  sockets: {
    records: [SOCKET],
    reader,
    pasted: { lines: [vsockLine, listenerTable(recordListener)] },
  },
  udp: { records: [UDP], reader: udpReader },
  "socket-files": {
    records: [SOCKET_FILE],
    reader: socketFileReader,
    show: ({ facts, quoted }) => [shownModes(facts.access.socketFiles.filter(({ path }) => quoted.includes(path)))],
  },
  vsock: { records: [VSOCK], reader: commandReader(VSOCK_FILTER) },
} satisfies SourceModules;
