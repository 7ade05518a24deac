import { read } from "node:fs";

/**
 * One read on another thread. Undefined if it failed.
 * Only for a file that cannot hang, since Node cannot exit while such a read is stuck.
 */
export function readInBackground(descriptor: number, length: number): Promise<Buffer | undefined> {
  return new Promise((resolve) => {
    // libuv sizes its pool on first use. Four threads take longer to start, and crowd this one off a small box.
    const chosen = process.env.UV_THREADPOOL_SIZE;
    if (chosen === undefined) process.env.UV_THREADPOOL_SIZE = "1";
    read(descriptor, Buffer.allocUnsafeSlow(length), 0, length, null, (error, got, buffer) =>
      resolve(error ? undefined : buffer.subarray(0, got)),
    );
    if (chosen === undefined) delete process.env.UV_THREADPOOL_SIZE;
  });
}
