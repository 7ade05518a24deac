import type { Facts } from "../../sources/facts.ts";
import { isOnAllInterfaces } from "../../sources/sockets.ts";
import { listOf, unique } from "../../util/text.ts";
import { type Box, isFilledIn } from "../box.ts";
import { section } from "../document.ts";
import { reported, reportedCell } from "./reported.ts";
import { inferred, type Topic } from "./topic.ts";
import { code, listed, prose, type Sentence, say, sentences } from "./words.ts";

const MAX_PORTS = 5;

function addressSentence(addresses: Facts["network"]["addresses"], sawAll: boolean): Sentence {
  const open = addresses.find(({ kind }) => kind === "public");
  if (open) return say`The box has a public address, ${code(open.address)}, so the internet may be able to reach it.`;
  const named = listed(
    addresses.map(({ address, kind }) => say`${code(address)} (${/RFC \d+/.exec(kind)?.[0] ?? kind})`),
    2,
  );
  if (!sawAll) return say`The box has ${named}, which the internet does not route. It may have other addresses.`;
  const claim =
    addresses.length > 1
      ? say`The box's addresses, ${named}, are in ranges that the internet does not route.`
      : say`The box's address, ${named}, is in a range that the internet does not route.`;
  return sentences(claim, "Nothing on the internet can connect to the box unless the host forwards the traffic.");
}

function portSentence(ports: readonly number[]): Sentence {
  if (ports.length > MAX_PORTS)
    return `Programs listen on at least ${ports.length} TCP ports, on every address of the box.`;
  if (ports.length > 1)
    return `Programs listen on TCP ports ${listOf(ports.map(String))}, on every address of the box.`;
  return ports.length && `A program listens on TCP port ${ports[0]}, on every address of the box.`;
}

/** What can connect to the box. */
export function inbound(box: Box): Topic {
  const { network, sockets } = box.facts;
  const addresses = network.addresses.filter(({ address }) => !address.startsWith("fe80:"));
  const main = addresses.find(({ kind }) => kind === "public") ?? addresses[0];
  const ports = unique(
    sockets.flatMap((socket) => (socket.isListening && isOnAllInterfaces(socket) && socket.port) || []),
  ).sort((a, b) => a - b);
  const sawAll = box.coverage.isComplete("addresses");
  const hasNone = !main && box.coverage.sawAll("addresses");
  const reach = main?.kind === "public" ? "A public address" : main && sawAll ? "No public address" : undefined;
  return {
    cells: () => ({
      inbound: reportedCell(box, "inbound") ?? inferred(reach ?? (hasNone && "No address but loopback")),
    }),
    story: () =>
      section("What can connect in", [
        prose(
          main && addressSentence(addresses, sawAll),
          !hasNone && !isFilledIn(box, "sockets") && portSentence(ports),
          reported(box, "inbound"),
        ),
      ]),
  };
}
