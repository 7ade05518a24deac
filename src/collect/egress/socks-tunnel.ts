import type { Socket } from "node:net";
import { parseAddress } from "../../formats/address.ts";
import type { Endpoint } from "../../formats/endpoint.ts";
import { Ended } from "./ending.ts";
import type { Login } from "./proxy.ts";
import { readBytes } from "./replies.ts";

// SOCKS5 is RFC 1928, and its password exchange RFC 1929.
const VERSION = 5;
const LOGIN_VERSION = 1;
const CONNECT = 1;
const METHOD = { none: 0, password: 2 };
const KIND = { ipv4: 1, name: 3, ipv6: 4 };
const PORT_BYTES = 2;
const NOT_ALLOWED = 2;
const NOT_SOCKS = "it does not speak SOCKS5";

function withLength(text: string): number[] {
  const bytes = Buffer.from(text);
  if (bytes.length > 255) throw new Ended("bad-proxy", "a name or password is too long for SOCKS5");
  return [bytes.length, ...bytes];
}

async function readCode(socket: Socket): Promise<number | undefined> {
  const [version, code] = await readBytes(socket, 2);
  if (version !== VERSION) throw new Ended("bad-proxy", NOT_SOCKS);
  return code;
}

async function greet(socket: Socket, login: Login | undefined): Promise<void> {
  const methods = login ? [METHOD.none, METHOD.password] : [METHOD.none];
  socket.write(Buffer.from([VERSION, methods.length, ...methods]));
  const method = await readCode(socket);
  if (method === METHOD.none) return;
  if (method !== METHOD.password || !login) throw new Ended("proxy-auth");
  socket.write(Buffer.from([LOGIN_VERSION, ...withLength(login.user), ...withLength(login.password)]));
  const [, status] = await readBytes(socket, 2);
  if (status !== 0) throw new Ended("proxy-auth");
}

/** The reply ends with the proxy's own address and port, which must not be taken for TLS. */
async function skipBoundAddress(socket: Socket): Promise<void> {
  const [, kind] = await readBytes(socket, 2);
  if (kind === KIND.name) await readBytes(socket, (await readBytes(socket, 1)).readUInt8() + PORT_BYTES);
  else if (kind === KIND.ipv4) await readBytes(socket, 4 + PORT_BYTES);
  else if (kind === KIND.ipv6) await readBytes(socket, 16 + PORT_BYTES);
  else throw new Ended("bad-proxy", NOT_SOCKS);
}

export async function socksTunnel(socket: Socket, { host, port }: Endpoint, login: Login | undefined): Promise<void> {
  await greet(socket, login);
  const address = parseAddress(host);
  const destination = address ? [KIND[address.kind()], ...address.toByteArray()] : [KIND.name, ...withLength(host)];
  socket.write(Buffer.from([VERSION, CONNECT, 0, ...destination, port >> 8, port & 255]));
  const code = await readCode(socket);
  if (code !== 0) throw new Ended(code === NOT_ALLOWED ? "proxy-refused" : "proxy-failed", `SOCKS reply ${code}`);
  await skipBoundAddress(socket);
}
