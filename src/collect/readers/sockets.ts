import { probes, type SourceSpec, SPECS } from "../../catalogue/probes.ts";
import { datagramPath, parseTcpLine, parseUnixLine } from "../../formats/proc-net.ts";
import type { Outcome } from "../../model/outcome.ts";
import { SOCKET_FILE, socketRecords, udpRecords } from "../../sources/sockets.ts";
import { compact, toNumber } from "../../util/text.ts";
import type { Lines, ReadContext } from "../read-context.ts";
import { statEach, statValues } from "./stat.ts";

const { sockets: MAX_SOCKETS } = probes.collection.limits;
const MAX_TABLE_BYTES = 4 * 1024 * 1024;

/** The TCP, TCP6 and Unix tables. The TCP ones are slow, since the kernel walks a large hash table for each. */
function readSocketTables({ files }: ReadContext): Promise<Outcome<string>[]> {
  return Promise.all(SPECS.sockets.paths.map((path) => files.readInBackground(path, MAX_TABLE_BYTES)));
}

export async function listeningPorts(context: ReadContext): Promise<number[]> {
  const lines = (await context.shared(readSocketTables)).flatMap(({ value }) => value?.split("\n") ?? []);
  const listeners = compact(lines.map(parseTcpLine)).filter(({ state }) => state === "listen");
  // A local address is in hex, as in 0100007F:1F90.
  return listeners.flatMap(({ local }) => toNumber(`0x${local?.split(":")[1]}`) ?? []);
}

export async function readSockets(context: ReadContext, { paths }: SourceSpec): Promise<Lines> {
  const outcomes = await context.shared(readSocketTables);
  const tables = outcomes.flatMap(({ value }) => value ?? []);
  if (!tables.length) return undefined;
  // A kernel with any socket table has one for TCP, with at least a header. If that is missing, it has been hidden.
  const [tcp] = outcomes;
  if (tcp?.status === "absent" || tcp?.value === "") context.recordOutcome({ status: "masked", path: paths[0] });
  return context.truncate(socketRecords(tables.flatMap((table) => table.split("\n"))), MAX_SOCKETS);
}

export function readUdp(context: ReadContext, { paths }: SourceSpec): Lines {
  const tables = paths.flatMap((path) => context.files.read(path, MAX_TABLE_BYTES).value ?? []);
  if (!tables.length) return undefined;
  return context.truncate(udpRecords(tables.flatMap((table) => table.split("\n"))), MAX_SOCKETS);
}

/** The owner and permissions of each Unix socket that accepts connections or datagrams at a path. */
export function readSocketFiles({ files }: ReadContext): Lines {
  const table = files.read("/proc/net/unix", MAX_TABLE_BYTES).value;
  if (table === undefined) return undefined;
  const addresses = table.split("\n").map((line) => parseUnixLine(line)?.local ?? datagramPath(line));
  const paths = compact(addresses).filter((address) => address.startsWith("/"));
  return statEach(paths, files).map(([path, stats]) => SOCKET_FILE.format(statValues(path, stats, files)));
}
