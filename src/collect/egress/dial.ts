import type { Socket } from "node:net";
import { Ended, endingOf } from "./ending.ts";
import type { Network } from "./network.ts";

/** How long an address has to itself before the next one joins in (RFC 8305, section 5). */
const HEAD_START_MS = 250;

type Dialled = { address: string } & ({ socket: Socket } | { socket?: undefined; ending: Ended });

/** Connects to whichever address accepts first. If none does, it returns the failure that got furthest. */
export function dial(network: Network, addresses: readonly string[], port: number, deadlineMs: number) {
  return new Promise<Dialled>((resolve) => {
    const waiting = [...addresses];
    const pending = new Map<Socket, string>();
    const failures: { address: string; ending: Ended }[] = [];
    let headStart: NodeJS.Timeout | undefined;

    function finish(result: Dialled): void {
      clearTimeout(headStart);
      clearTimeout(deadline);
      for (const socket of pending.keys()) socket.destroy();
      pending.clear();
      resolve(result);
    }

    function giveUp(): void {
      const late = [...pending.values()].map((address) => ({ address, ending: new Ended("timeout") }));
      const all = [...failures, ...late];
      const furthest = all.find(({ ending }) => ending.outcome !== "unreachable") ?? all[0];
      finish(furthest ?? { address: "", ending: new Ended("no-address") });
    }

    function next(): void {
      clearTimeout(headStart);
      const address = waiting.shift();
      if (address === undefined) {
        if (!pending.size) giveUp();
        return;
      }
      const socket = network.connect(address, port);
      pending.set(socket, address);
      socket.once("connect", () => {
        if (pending.delete(socket)) finish({ address, socket });
      });
      socket.on("error", (error) => {
        if (!pending.delete(socket)) return;
        failures.push({ address, ending: endingOf(error) });
        next();
      });
      headStart = setTimeout(next, Math.min(HEAD_START_MS, deadlineMs / addresses.length));
    }

    const deadline = setTimeout(giveUp, deadlineMs);
    next();
  });
}
