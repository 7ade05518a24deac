import { isatty } from "node:tty";
import { onInterrupt } from "../collect/interrupt.ts";
import { STDERR, writeAll } from "./descriptors.ts";

const PATIENCE_MS = 400;
const BAR_WIDTH = 30;
const REDRAW_MS = 100;

/** Shows a spinner on a terminal, if the work turns out to be slow. */
export async function withSpinner<T>(text: string, work: () => Promise<T>): Promise<T> {
  if (!isatty(STDERR)) return work();
  let spinner: Promise<{ stop: () => unknown }> | undefined;
  const timer = setTimeout(() => {
    spinner = import("./spinner.ts").then(({ startSpinner }) => startSpinner(text));
  }, PATIENCE_MS);
  const withdraw = onInterrupt(() => spinner && writeAll(STDERR, "\r\x1b[K\x1b[?25h"));
  try {
    return await work();
  } finally {
    clearTimeout(timer);
    withdraw();
    (await spinner)?.stop();
  }
}

/** A bar on a terminal, once the run is long. */
export class ProgressBar {
  private readonly isWanted = isatty(STDERR);
  private nextDraw = Date.now() + PATIENCE_MS;
  private isDrawn = false;

  constructor(private readonly total: number) {}

  /** Says whether it was time to draw, on a terminal or not. */
  advance(done: number): boolean {
    if (Date.now() < this.nextDraw) return false;
    this.nextDraw = Date.now() + REDRAW_MS;
    const filled = "#".repeat(Math.round((BAR_WIDTH * done) / this.total));
    if (this.isWanted) writeAll(STDERR, `\r[${filled.padEnd(BAR_WIDTH, "-")}] ${done}/${this.total}`);
    this.isDrawn = this.isWanted;
    return true;
  }

  clear(): void {
    if (this.isDrawn) writeAll(STDERR, "\r\x1b[K");
    this.isDrawn = false;
  }
}

/** Visits each item under a bar. It pauses now and then so that signals get through. */
export async function eachWithProgress<T>(
  items: readonly T[],
  visit: (item: T, clearBar: () => void) => void,
): Promise<void> {
  const bar = new ProgressBar(items.length);
  for (const [index, item] of items.entries()) {
    visit(item, () => bar.clear());
    if (bar.advance(index + 1)) await new Promise(setImmediate);
  }
  bar.clear();
}
