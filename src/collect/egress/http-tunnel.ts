import type { Socket } from "node:net";
import { type Endpoint, formatEndpoint } from "../../formats/endpoint.ts";
import { outcomeOfConnect } from "../../sources/tls.ts";
import { Ended } from "./ending.ts";
import type { Login } from "./proxy.ts";
import { readBytes } from "./replies.ts";

const MAX_HEAD_LENGTH = 16 * 1024;
const MAX_REPLIES = 8;
const NOT_HTTP = "it does not speak HTTP";

/** Reads a reply up to its blank line, and returns the status in `HTTP/1.1 200 Connection established`. */
async function readStatus(socket: Socket): Promise<string> {
  let head = (await readBytes(socket, 5)).toString("latin1");
  while (head.startsWith("HTTP/") && head.length < MAX_HEAD_LENGTH && !/\n\r?\n$/.test(head.slice(-3)))
    head += (await readBytes(socket, 1)).toString("latin1");
  const status = head.length < MAX_HEAD_LENGTH && /^HTTP\/1\.[01] (\d{3})/.exec(head)?.[1];
  if (!status) throw new Ended("bad-proxy", NOT_HTTP);
  return status;
}

/** node:http cannot send this CONNECT, since it takes an interim reply for the final one. */
export async function httpTunnel(socket: Socket, target: Endpoint, login: Login | undefined): Promise<void> {
  const authority = formatEndpoint(target);
  const basic = login && Buffer.from(`${login.user}:${login.password}`).toString("base64");
  const authorization = basic ? `Proxy-Authorization: Basic ${basic}\r\n` : "";
  socket.write(`CONNECT ${authority} HTTP/1.1\r\nHost: ${authority}\r\n${authorization}\r\n`);
  for (let i = 0; i < MAX_REPLIES; i++) {
    const status = await readStatus(socket);
    // An interim reply comes before the real one (RFC 9110, section 15.2).
    if (status.startsWith("1")) continue;
    if (status.startsWith("2")) return;
    throw new Ended(outcomeOfConnect(status), `HTTP ${status}`);
  }
  throw new Ended("bad-proxy", NOT_HTTP);
}
