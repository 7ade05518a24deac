import type { Socket } from "node:net";
import { Ended } from "./ending.ts";

/** The next bytes from a proxy. Any that follow stay in the socket, since they belong to the tunnel. */
export function readBytes(socket: Socket, count: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const tryRead = (): void => {
      const bytes: Buffer | null = socket.read(count);
      if (!bytes && !socket.destroyed && !socket.readableEnded) return;
      for (const event of ["readable", "end", "close"]) socket.off(event, tryRead);
      if (bytes?.length === count) resolve(bytes);
      else reject(socket.errored ?? new Ended("reset"));
    };
    for (const event of ["readable", "end", "close"]) socket.on(event, tryRead);
    tryRead();
  });
}
