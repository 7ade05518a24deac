import { X509Certificate } from "node:crypto";
import { isIP, type Socket } from "node:net";
import { Duplex } from "node:stream";
import { connect, type DetailedPeerCertificate, type SecureContext, type TLSSocket } from "node:tls";
import { Ended, endingOf } from "./ending.ts";

const MAX_CHAIN_LENGTH = 8;
const MAX_REPLY_BYTES = 2048;
/** A plain web server answers a ClientHello with 400. These statuses come only from a filter. */
const FILTER_STATUS = /^(?:3\d\d|403|407|451|50[234]|511)$/;

/** Copies what a socket receives to `onBytes`. Given the socket itself, node:tls would hide a reply that is not TLS. */
function tapped(socket: Socket, onBytes: (bytes: Buffer) => void): Duplex {
  const tap = new Duplex({
    read: () => socket.resume(),
    write: (bytes: Buffer, _encoding, done) => socket.write(bytes, () => done()),
  });
  socket.on("data", (bytes: Buffer) => {
    onBytes(bytes);
    if (!tap.push(bytes)) socket.pause();
  });
  socket.once("end", () => tap.push(null));
  return tap;
}

/** Recognises a filter's reply to the handshake, such as `HTTP/1.1 403 Forbidden`. */
function blockPage(reply: string): Ended | undefined {
  const status = /^HTTP\/1\.[01] (\d{3})/.exec(reply)?.[1];
  const isFilter = status && (FILTER_STATUS.test(status) || /^x-squid-error:/im.test(reply));
  return isFilter ? new Ended("blocked", `HTTP ${status}`) : undefined;
}

/** A target's untrusted chain is accepted, to be reported. A proxy's is not, since a proxy may be sent a password. */
export async function startTls(
  socket: Socket,
  host: string,
  secureContext: SecureContext,
  peer: "proxy" | "target",
): Promise<TLSSocket> {
  let reply = "";
  const secure = connect({
    socket: tapped(socket, (bytes) => {
      reply += bytes.toString("latin1", 0, MAX_REPLY_BYTES - reply.length);
    }),
    host,
    servername: isIP(host) ? undefined : host,
    secureContext,
    rejectUnauthorized: peer === "proxy",
    ALPNProtocols: peer === "proxy" ? undefined : ["h2", "http/1.1"],
  });
  socket.on("error", (error) => secure.destroy(error));
  try {
    // A deadline is enforced by destroying the socket, which ends this wait.
    await new Promise((resolve, reject) => {
      secure.once("secureConnect", resolve);
      secure.on("error", reject);
      secure.once("close", () => reject(new Ended("reset")));
    });
    return secure;
  } catch (error) {
    secure.destroy();
    if (secure.authorizationError) throw new Ended("bad-proxy", "its certificate is not trusted");
    throw blockPage(reply) ?? endingOf(error);
  }
}

export function peerChain(socket: TLSSocket): X509Certificate[] {
  const links = new Set<DetailedPeerCertificate>();
  let link: DetailedPeerCertificate | undefined = socket.getPeerCertificate(true);
  while (link?.raw && !links.has(link) && links.size < MAX_CHAIN_LENGTH) {
    links.add(link);
    link = link.issuerCertificate;
  }
  return [...links].map(({ raw }) => new X509Certificate(raw));
}
