import { encodeAddress } from "../../../formats/proc-net.ts";
import { parseVsockLine } from "../../../formats/ss.ts";
import { SOCKET, VSOCK } from "../../../sources/sockets.ts";
import type { CaptureBuilder } from "../capture-builder.ts";
import type { PastedBySource } from "../line-readers.ts";
import type { LineReader } from "../parse-context.ts";
import { type ListenerRow, listenerTable } from "../sockets.ts";
import { recordProcess } from "./processes.ts";

function recordListener({ protocol, address, port, pid, name }: ListenerRow, builder: CaptureBuilder): true {
  const local = `${encodeAddress(address)}:${port.toString(16).toUpperCase().padStart(4, "0")}`;
  if (pid && name) recordProcess({ pid, argv: [name] }, builder);
  return builder.merge(SOCKET, `${protocol} ${local}`, { proto: protocol, state: "listen", local, pid });
}

const vsockLine: LineReader = (text, context) => {
  const socket =
    text.startsWith("v_str ") || context.step("ss")?.args.includes("--vsock") ? parseVsockLine(text) : undefined;
  return socket !== undefined && context.builder.add("vsock", VSOCK.format(socket));
};

export const SOCKETS_FORMS: PastedBySource = {
  sockets: { lines: [vsockLine, listenerTable(recordListener)] },
};
