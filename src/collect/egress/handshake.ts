import { X509Certificate } from "node:crypto";
import { isIP, type Socket } from "node:net";
import { Duplex } from "node:stream";
import { connect, type DetailedPeerCertificate, type SecureContext, type TLSSocket } from "node:tls";
import { Ended, endingOf, waitFor } from "./ending.ts";

const MAX_CHAIN_LENGTH = 8;
const KEPT_BYTES = 2048;
/** A web server cannot parse a TLS greeting, and says 400. These come from something that needed no request to decide. */
const FILTER_STATUS = /^(?:3\d\d|403|407|451|50[234]|511)$/;

/** Passes a socket's bytes on and shows them to `see`. Given the socket itself, the TLS library would keep them. */
function tapped(socket: Socket, see: (bytes: Buffer) => void): Duplex {
  const tap = new Duplex({
    read: () => socket.resume(),
    write: (bytes: Buffer, _encoding, done) => socket.write(bytes, () => done()),
  });
  socket.on("data", (bytes: Buffer) => {
    see(bytes);
    if (!tap.push(bytes)) socket.pause();
  });
  socket.once("end", () => tap.push(null));
  return tap;
}

function blockPage(reply: string): Ended | undefined {
  const status = /^HTTP\/1\.[01] (\d{3})/.exec(reply)?.[1];
  const isFilter = status && (FILTER_STATUS.test(status) || /^x-squid-error:/im.test(reply));
  return isFilter ? new Ended("blocked", `HTTP ${status}`) : undefined;
}

/** An untrusted chain is what we came to see, so only a proxy, which may be sent a password, must be trusted. */
export async function startTls(
  socket: Socket,
  host: string,
  secureContext: SecureContext,
  peer: "proxy" | "target",
): Promise<TLSSocket> {
  let reply = "";
  const secure = connect({
    socket: tapped(socket, (bytes) => {
      reply += bytes.toString("latin1", 0, KEPT_BYTES - reply.length);
    }),
    host,
    servername: isIP(host) ? undefined : host,
    secureContext,
    rejectUnauthorized: peer === "proxy",
    ALPNProtocols: peer === "proxy" ? undefined : ["h2", "http/1.1"],
  });
  socket.on("error", (error) => secure.destroy(error));
  try {
    await waitFor(secure, "secureConnect");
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
  for (; link?.raw && !links.has(link) && links.size < MAX_CHAIN_LENGTH; link = link.issuerCertificate) links.add(link);
  return [...links].map(({ raw }) => new X509Certificate(raw));
}
