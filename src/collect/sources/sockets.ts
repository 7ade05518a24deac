import { formatRecord } from "../../capture/records.ts";
import { parseTcpLine, parseUnixLine, socketsInUse } from "../../parse/proc-net.ts";
import { redactPath } from "../../redact/values.ts";
import { present } from "../../util/text.ts";
import { type SourceReader, worstOf } from "../box.ts";
import type { Failure, Outcome } from "../files.ts";

const MOST_LISTED_SOCKETS = 120;
const TABLE_BYTES = 4 * 1024 * 1024;

/** Reading one of these walks the kernel's whole hash table, which takes milliseconds even when it is empty. */
const SLOW_TABLES: Record<string, string> = { "/proc/net/tcp": "TCP", "/proc/net/tcp6": "TCPv6" };

export const readSockets: SourceReader = async (spec, { files }) => {
  const protocols = files.isLive ? (files.read("/proc/net/protocols").value ?? "") : "";
  const readTable = (path: string): Outcome<string> | Promise<Outcome<string>> => {
    const protocol = SLOW_TABLES[path];
    if (!protocol || !files.isLive) return files.read(path, TABLE_BYTES);
    const isEmpty = socketsInUse(protocols, protocol) === 0 && files.may(path, "read") === "yes";
    return isEmpty ? { status: "ok", value: "" } : files.readSlowTable(path, TABLE_BYTES);
  };
  const tables = await Promise.all(spec.paths.map(async (path) => ({ path, read: await readTable(path) })));
  if (tables.every(({ read }) => read.value === undefined)) return worstOf(tables.map(({ read }) => read as Failure));
  const sockets = tables.flatMap(({ path, read }) =>
    present((read.value ?? "").split("\n").map(path.endsWith("unix") ? parseUnixLine : parseTcpLine)),
  );
  const lines = ["listen", "connected"]
    .flatMap((state) => sockets.filter((socket) => socket.state === state))
    .map((socket) =>
      formatRecord(socket.proto === "unix" ? { ...socket, local: redactPath(socket.local ?? "") } : socket),
    );
  return {
    status: lines.length > MOST_LISTED_SOCKETS ? "truncated" : "ok",
    lines: lines.slice(0, MOST_LISTED_SOCKETS),
  };
};
