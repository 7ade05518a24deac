import { availableParallelism } from "node:os";
import { parentPort, Worker, workerData } from "node:worker_threads";
import { HELPER_FLAG, ownProgramFile } from "./own-program.ts";

const BATCH = 16;
/** A thread holds several batches, so that it has work while the main thread is busy with one of its own. */
const BATCHES_IN_HAND = 4;
/** How far the work may run ahead of the batch that is next to be given out. It bounds the memory. */
const MAX_AHEAD = 64;
/** Each thread loads and compiles the program anew, which takes as long as some hundreds of items do. */
const ITEMS_PER_THREAD = 500;
const MAX_THREADS = 8;

export interface Task<Setup, Item, Result> {
  /** What `runHelper` knows it by. */
  name: string;
  setup: Setup;
  prepare: (setup: Setup) => (item: Item) => Result;
}

type Batch<T> = { index: number; values: T[] };

/** How many threads are worth starting, the main one included. */
export function threadsFor(items: number): number {
  return Math.max(1, Math.min(availableParallelism(), MAX_THREADS, Math.floor(items / ITEMS_PER_THREAD)));
}

/** The other end: runs in a thread that `mapInOrder` started. It never returns. */
export function serveTask<Setup, Item, Result>(prepare: Task<Setup, Item, Result>["prepare"]): Promise<never> {
  const work = prepare(workerData as Setup);
  parentPort?.on("message", ({ index, values }: Batch<Item>) => {
    parentPort?.postMessage({ index, values: values.map((item) => work(item)) });
  });
  parentPort?.postMessage(undefined);
  return new Promise(() => {});
}

/** A thread runs this same file. There is none where the program came from a pipe, or threads are forbidden. */
function startThread(name: string, setup: unknown): Worker | undefined {
  try {
    const file = ownProgramFile();
    return file ? new Worker(file, { argv: [HELPER_FLAG, name], workerData: setup }) : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Gives the results a batch at a time, in the order of the items. The main thread works too, and takes over the batches
 * of a thread that dies, so the others only ever make it quicker.
 */
export async function* mapInOrder<Setup, Item, Result>(
  items: readonly Item[],
  { name, setup, prepare }: Task<Setup, Item, Result>,
  threads: number,
): AsyncGenerator<Result[]> {
  const total = Math.ceil(items.length / BATCH);
  const itemsOf = (index: number): Item[] => items.slice(index * BATCH, (index + 1) * BATCH);
  const done = new Map<number, Result[]>();
  const dropped: number[] = [];
  const inHand = new Map<Worker, Set<number>>();
  let due = 0;
  let next = 0;
  let wake = (): void => {};
  const take = (): number | undefined =>
    dropped.shift() ?? (next < Math.min(total, due + MAX_AHEAD) ? next++ : undefined);
  const feed = (): void => {
    for (const [worker, batches] of inHand) {
      while (batches.size < BATCHES_IN_HAND) {
        const index = take();
        if (index === undefined) return;
        batches.add(index);
        worker.postMessage({ index, values: itemsOf(index) });
      }
    }
  };

  const workers = Array.from({ length: threads - 1 }, () => startThread(name, setup));
  for (const worker of workers) {
    const batches = new Set<number>();
    // The first message, which is empty, says that it is ready.
    worker?.on("message", (batch?: Batch<Result>) => {
      if (!batch) inHand.set(worker, batches);
      else if (batches.delete(batch.index)) done.set(batch.index, batch.values);
      wake();
    });
    // If the fault lies in the work, it comes again on the main thread, which reports it.
    worker?.on("error", () => {});
    worker?.on("exit", () => {
      inHand.delete(worker);
      dropped.push(...batches);
      batches.clear();
      wake();
    });
  }

  const work = prepare(setup);
  try {
    while (due < total) {
      feed();
      const results = done.get(due);
      if (results) {
        done.delete(due++);
        yield results;
        continue;
      }
      const index = take();
      if (index !== undefined)
        done.set(
          index,
          itemsOf(index).map((item) => work(item)),
        );
      // Messages and signals get through only here.
      await new Promise<void>((resolve) => {
        wake = resolve;
        if (index !== undefined) setImmediate(resolve);
      });
    }
  } finally {
    for (const worker of workers) void worker?.terminate();
  }
}
