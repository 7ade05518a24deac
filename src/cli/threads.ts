import { availableParallelism } from "node:os";
import { parentPort, Worker, workerData } from "node:worker_threads";
import type { Gate } from "../report/check/checked-box.ts";
import type { CheckedBox } from "../report/check/types.ts";
import { unlessItThrows } from "../util/errors.ts";
import type { Input } from "./inputs.ts";
import { HELPER_FLAG, ownProgramFile } from "./own-program.ts";

const BATCH_INPUTS = 16;
/** A thread holds several batches, so that it has work while the main thread is busy with one of its own. */
const BATCHES_PER_THREAD = 4;
/** How far the work may run ahead of the next batch to be yielded. This bounds the memory. */
const MAX_BATCHES_AHEAD = 64;
/** Each thread loads and compiles the program anew, which takes as long as some hundreds of inputs do. */
const INPUTS_PER_THREAD = 500;
const MAX_THREADS = 8;

type Checker = (input: Input) => CheckedBox;
type Batch<T> = { index: number; values: T[] };

/** How many threads are worth starting, the main one included. */
function threadsFor(inputs: readonly Input[]): number {
  // Only one thread may read standard input.
  if (inputs.includes("-")) return 1;
  return Math.max(1, Math.min(availableParallelism(), MAX_THREADS, Math.floor(inputs.length / INPUTS_PER_THREAD)));
}

/** The worker's side of `checkFleet`. It never returns. */
export function serveChecks(checkerFor: (gate: Gate) => Checker): Promise<never> {
  const check = checkerFor(workerData as Gate);
  parentPort?.on("message", ({ index, values }: Batch<Input>) => {
    parentPort?.postMessage({ index, values: values.map(check) });
  });
  parentPort?.postMessage(undefined);
  return new Promise(() => {});
}

/** Starts this program again as a worker. Undefined if the program came from a pipe. Throws if threads are forbidden. */
function startThread(gate: Gate): Worker | undefined {
  const file = ownProgramFile();
  return file ? new Worker(file, { argv: [HELPER_FLAG, "check"], workerData: gate }) : undefined;
}

/**
 * Checks inputs on several threads, and yields the results a batch at a time, in order. The main thread works too, and
 * takes over the batches of a worker that dies, so the result does not depend on the workers.
 */
export async function* checkFleet(
  inputs: readonly Input[],
  gate: Gate,
  check: Checker,
  threads = threadsFor(inputs),
): AsyncGenerator<CheckedBox[]> {
  const total = Math.ceil(inputs.length / BATCH_INPUTS);
  const inputsOf = (index: number): Input[] => inputs.slice(index * BATCH_INPUTS, (index + 1) * BATCH_INPUTS);
  const waiting = Array.from({ length: total }, (_, index) => index);
  const assigned = new Map<Worker, Set<number>>();
  const done = new Map<number, CheckedBox[]>();
  let nextToYield = 0;
  let wake = (): void => {};
  const take = (): number | undefined =>
    (waiting[0] ?? total) < nextToYield + MAX_BATCHES_AHEAD ? waiting.shift() : undefined;
  const assignBatches = (): void => {
    for (const [worker, batches] of assigned) {
      while (batches.size < BATCHES_PER_THREAD) {
        const index = take();
        if (index === undefined) return;
        batches.add(index);
        worker.postMessage({ index, values: inputsOf(index) });
      }
    }
  };

  const workers = Array.from({ length: threads - 1 }, () => unlessItThrows(() => startThread(gate)));
  for (const worker of workers) {
    const batches = new Set<number>();
    // The first message, which is empty, says that it is ready.
    worker?.on("message", (batch?: Batch<CheckedBox>) => {
      if (!batch) assigned.set(worker, batches);
      else if (batches.delete(batch.index)) done.set(batch.index, batch.values);
      wake();
    });
    // The main thread redoes the batch. If the batch caused the error, it is thrown again there and reported.
    worker?.on("error", () => {});
    worker?.on("exit", () => {
      assigned.delete(worker);
      waiting.unshift(...batches);
      wake();
    });
  }

  try {
    while (nextToYield < total) {
      assignBatches();
      const results = done.get(nextToYield);
      if (results) {
        done.delete(nextToYield++);
        yield results;
        continue;
      }
      const index = take();
      if (index !== undefined) done.set(index, inputsOf(index).map(check));
      // Yield to the event loop, so that messages from workers and signals are handled.
      await new Promise<void>((resolve) => {
        wake = resolve;
        if (index !== undefined) setImmediate(resolve);
      });
    }
  } finally {
    for (const worker of workers) void worker?.terminate();
  }
}
