import { isOnAllInterfaces } from "../../sources/sockets.ts";
import { listOf, unique } from "../../util/text.ts";
import { type Box, isFilledIn } from "../box.ts";
import { section } from "../document.ts";
import { reported, reportedCell } from "./reported.ts";
import { inferred, type Topic } from "./topic.ts";
import { code, prose, type Sentence, say } from "./words.ts";

const MAX_PORTS = 5;

function addressSentence(address: string, kind: string): Sentence {
  if (kind === "public")
    return say`The box has a public address, ${code(address)}, so the internet may be able to reach it.`;
  return say`The box has the address ${code(address)}, from a ${kind} range that the internet cannot reach unless the host forwards to it.`;
}

function portSentence(ports: readonly number[]): Sentence {
  if (ports.length > MAX_PORTS) return `At least ${ports.length} TCP ports are open to whatever can reach the box.`;
  if (ports.length > 1) return `TCP ports ${listOf(ports.map(String))} are open to whatever can reach the box.`;
  return ports.length && `TCP port ${ports[0]} is open to whatever can reach the box.`;
}

/** What can connect to the box. */
export function inbound(box: Box): Topic {
  const { network, sockets } = box.facts;
  const addresses = network.addresses.filter(({ address }) => !address.startsWith("fe80:"));
  const main = addresses.find(({ kind }) => kind === "public") ?? addresses[0];
  const ports = unique(
    sockets.flatMap((socket) => (socket.isListening && isOnAllInterfaces(socket) && socket.port) || []),
  );
  const hasNone = !main && box.coverage.sawAll("addresses");
  const reach = main?.kind === "public" ? "A public address" : main && "No public address";
  return {
    cells: { inbound: reportedCell(box, "inbound") ?? inferred(reach ?? (hasNone && "No address but loopback")) },
    story: () =>
      section("What can connect in", [
        prose(
          main && addressSentence(main.address, main.kind),
          !hasNone && !isFilledIn(box, "sockets") && portSentence(ports),
          reported(box, "inbound"),
        ),
      ]),
  };
}
