import type { CaptureBuilder } from "./capture-builder.ts";
import type { LineReader } from "./parse-context.ts";

/** A listener, as `ss` or `netstat` prints it. */
export interface ListenerRow {
  protocol: "tcp" | "udp";
  address: string;
  port: number;
  pid?: string;
  name?: string;
}

const HEADER = /^(?:(?:Netid +)?State +Recv-Q|Proto +Recv-Q|Active Internet connections)/;
/** `LISTEN 0 128 0.0.0.0:22 0.0.0.0:*` from ss, or `tcp 0 0 0.0.0.0:22 0.0.0.0:* LISTEN` from netstat. */
const ROW =
  /^(?:(?:(tcp|udp)6? +)?(LISTEN|UNCONN) +\d+ +\d+|(tcp|udp)6? +\d+ +\d+) +\[?([\da-f.:]*|\*)\]?(?:%[\w.-]+)?:(\d{1,5}) +\S+:\*(.*)/;

export function listenerTable(record: (row: ListenerRow, builder: CaptureBuilder) => true): LineReader {
  return (text, { builder }) => {
    const [, netid, state, proto, host, port, rest = ""] = ROW.exec(text) ?? [];
    if (host === undefined) return HEADER.test(text);
    const [, name, pid] = /\(\("([^"]+)",pid=(\d+)/.exec(rest) ?? [];
    const [, netstatPid, netstatName] = / (\d+)\/([\w.-]+)/.exec(rest) ?? [];
    const protocol = (netid ?? proto ?? (state === "LISTEN" ? "tcp" : "udp")) as ListenerRow["protocol"];
    return record(
      {
        protocol,
        address: host === "*" ? "::" : host,
        port: Number(port),
        pid: pid ?? netstatPid,
        name: name ?? netstatName,
      },
      builder,
    );
  };
}
