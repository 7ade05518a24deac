import { probes } from "../../catalogue/generated/probes.ts";
import type { SourceSpec } from "../../catalogue/generated/source-specs.ts";
import { SPECS } from "../../catalogue/generated/source-specs.ts";
import { datagramPath, parseTcpLine, parseUnixLine } from "../../formats/proc-net.ts";
import type { Outcome } from "../../model/outcome.ts";
import { CUT } from "../../model/outcome.ts";
import { SOCKET_FILE, socketRecords, udpRecords } from "../../sources/sockets.ts";
import { compact, toNumber } from "../../util/text.ts";
import type { Lines, ReadContext } from "../read-context.ts";
import { statEach, statValues } from "./stat.ts";

const UNIX_TABLE = "/proc/net/unix";
const TABLE_BYTES = 4 * 1024 * 1024;

/** The TCP, TCP6 and Unix tables. For each TCP table the kernel walks every bucket of a large hash table. */
function readSocketTables({ files }: ReadContext): Promise<Outcome<string>[]> {
  return Promise.all(SPECS.sockets.paths.map((path) => files.readInBackground(path, TABLE_BYTES)));
}

export async function listeningPorts(context: ReadContext): Promise<(number | undefined)[]> {
  const lines = (await context.shared(readSocketTables)).flatMap(({ value }) => value?.split("\n") ?? []);
  return lines
    .map(parseTcpLine)
    .map((socket) => (socket?.state === "listen" ? toNumber(`0x${socket.local?.split(":")[1]}`) : undefined));
}

export async function readSockets(context: ReadContext, { paths }: SourceSpec): Promise<Lines> {
  const { sockets: most } = probes.collection.limits;
  const read = await context.shared(readSocketTables);
  const tables = read.flatMap(({ value }) => value ?? []);
  // Where there are socket tables at all, there is one for TCP, and it has a header.
  if (tables.length && (read[0]?.status === "absent" || read[0]?.value === ""))
    context.recordOutcome({ status: "masked", path: paths[0] });
  const lines = socketRecords(tables.flatMap((table) => table.split("\n")));
  if (lines.length > most) context.recordOutcome(CUT);
  return tables.length ? lines.slice(0, most) : undefined;
}

export function readUdp(context: ReadContext, { paths }: SourceSpec): Lines {
  const { files } = context;
  const { sockets: most } = probes.collection.limits;
  const tables = paths.flatMap((path) => files.read(path, TABLE_BYTES).value ?? []);
  const sockets = udpRecords(tables.flatMap((table) => table.split("\n")));
  if (sockets.length > most) context.recordOutcome(CUT);
  return tables.length ? sockets.slice(0, most) : undefined;
}

export function readSocketFiles({ files }: ReadContext): Lines {
  const listening = files
    .read(UNIX_TABLE, TABLE_BYTES)
    .value?.split("\n")
    .map((line) => parseUnixLine(line)?.local ?? datagramPath(line));
  const paths = compact(listening ?? []).filter((path) => path.startsWith("/"));
  return listening && statEach(paths, files).map(([path, stats]) => SOCKET_FILE.format(statValues(path, stats, files)));
}
