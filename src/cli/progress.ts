import { isatty } from "node:tty";
import { onInterrupt } from "../collect/interrupt.ts";
import { STDERR, writeAll } from "./descriptors.ts";

const SHOW_AFTER_MS = 400;
const BAR_WIDTH = 30;
const REDRAW_MS = 100;
const CLEAR_LINE = "\r\x1b[K";
const SHOW_CURSOR = "\x1b[?25h";

/** Shows a spinner on a terminal, if the work turns out to be slow. The work can change its text. */
export async function withSpinner<T>(text: string, work: (say: (text: string) => void) => Promise<T>): Promise<T> {
  if (!isatty(STDERR)) return work(() => {});
  let spinner: Promise<{ text: string; stop: () => unknown }> | undefined;
  const timer = setTimeout(() => {
    spinner = import("./spinner.ts").then(({ startSpinner }) => startSpinner(text));
  }, SHOW_AFTER_MS);
  const removeCleanup = onInterrupt(() => spinner && writeAll(STDERR, CLEAR_LINE + SHOW_CURSOR));
  try {
    return await work((newText) => void spinner?.then((shown) => Object.assign(shown, { text: newText })));
  } finally {
    clearTimeout(timer);
    removeCleanup();
    (await spinner)?.stop();
  }
}

/** A progress bar on standard error. It is drawn only on a terminal, and only if the work turns out to be slow. */
export class ProgressBar {
  private readonly isTerminal = isatty(STDERR);
  private nextDraw = Date.now() + SHOW_AFTER_MS;
  private isDrawn = false;

  constructor(private readonly total: number) {}

  /** Returns whether a redraw was due, even if there is no terminal to draw on. */
  advance(done: number): boolean {
    if (Date.now() < this.nextDraw) return false;
    this.nextDraw = Date.now() + REDRAW_MS;
    const filled = "#".repeat(Math.round((BAR_WIDTH * done) / this.total));
    if (this.isTerminal) writeAll(STDERR, `\r[${filled.padEnd(BAR_WIDTH, "-")}] ${done}/${this.total}`);
    this.isDrawn = this.isTerminal;
    return true;
  }

  clear(): void {
    if (this.isDrawn) writeAll(STDERR, CLEAR_LINE);
    this.isDrawn = false;
  }
}
