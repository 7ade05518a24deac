import type { OutputSlice } from "./attribution.ts";
import { afterPrompt, bareCommand, filesIn, parseCommand, placeIn, readsFiles } from "./commands.ts";
import { outputKindOf } from "./known-commands.ts";
import type { Line } from "./lines.ts";
import { runsProgram, startsBootLog } from "./unattributed-output.ts";

/** One typed line and all that follows it. Output that no command was shown for has no steps. */
export interface PromptBlock extends OutputSlice {
  /** What the prompt says of where it was typed. */
  host?: string;
  folder?: string;
  prompt?: string;
}

const FENCE = /^(?:```|~~~)/;
const ELLIPSIS = /^(?:#\s?)?[[(<]?(?:\.{3,}|…|snip)/;
const ARROW = /\s(?:# )?(?:→|=>|-->)\s/;
const FACT = /^[a-z]\w* => /;
const MAX_COMMAND_LENGTH = 4000;

class Splitter {
  readonly blocks: PromptBlock[] = [{ steps: [], lines: [] }];
  private block = this.blocks[0] as PromptBlock;
  /** What stood before the current command. Empty if nothing did. */
  private prompt = "";
  private lastTyped = "";
  private isDocument = false;
  private hasOutput = false;
  private hasFacts = false;
  private isInFence = false;
  private hasFences = false;
  /** A fence that a document opened, so that all in it is the document's. */
  private isInQuotedFence = false;
  private hereDocumentEnd: string | undefined;
  private isAfterBlank = false;
  /** How many blocks at the end have had no output, since the fence that they are in opened. */
  private waiting = 0;

  constructor(private readonly width: number | undefined) {}

  /** Returns how many of the following lines it consumed too, as the rest of a wrapped command. */
  take(line: Line, following: readonly Line[]): number {
    const { text } = line;
    const isAfterBlank = this.isAfterBlank;
    this.isAfterBlank = !text;
    if (FENCE.test(text)) this.fence();
    else if (this.hereDocumentEnd !== undefined)
      this.hereDocumentEnd = text === this.hereDocumentEnd ? undefined : this.hereDocumentEnd;
    else if (text) {
      const typed =
        this.isInQuotedFence || text.length > MAX_COMMAND_LENGTH ? undefined : this.typedIn(text, isAfterBlank);
      if (typed !== undefined) return this.command(line, typed, following);
      this.output(line);
    }
    return 0;
  }

  private typedIn(text: string, isAfterBlank: boolean): string | undefined {
    const prompted = afterPrompt(text);
    // A file that is being shown may hold a transcript of its own.
    const isQuoted = (typed: string): boolean =>
      this.isDocument && /\w/.test(this.prompt) && !/\w/.test(text.slice(0, text.length - typed.length));
    if (prompted !== undefined) return isQuoted(prompted) ? undefined : prompted;
    const isSamePrompt = this.prompt && text.startsWith(this.prompt) && /^[a-z./]/.test(text.slice(this.prompt.length));
    const showsComments =
      this.prompt === "# " && this.block.steps.some(({ args }) => args.some((arg) => arg.startsWith("/etc/")));
    if (isSamePrompt && !showsComments) return text.slice(this.prompt.length);
    // Among facter's keys are `hostname`, `id` and `uptime`.
    if (this.hasFacts && FACT.test(text)) return undefined;
    if (bareCommand(text.split(ARROW, 1)[0] ?? "") === undefined) return undefined;
    const typed = bareCommand(text) ?? text;
    // After a login the prompt is another shell's.
    if (this.block.steps.at(-1)?.opensShell && typed !== text) return typed;
    const isInOutput = this.block.steps.length > 0 && this.isInFence === this.hasFences;
    // A program's name can be a process in `ps` output or a file in `ls` output too.
    if (typed === text && this.hasOutput && /^\S+ +\d/.test(text)) return undefined;
    const isLoneWord =
      this.hasOutput &&
      !text.includes(" ") &&
      (this.isDocument || this.block.steps.some(({ program }) => program === "ls"));
    if (isInOutput && typed === text && !isAfterBlank && (this.prompt || isLoneWord)) return undefined;
    return isInOutput && this.isDocument && this.prompt && !text.startsWith(this.prompt) ? undefined : typed;
  }

  private begin(block: PromptBlock): void {
    this.blocks.push(block);
    this.block = block;
    this.hasOutput = false;
    this.hasFacts = false;
    this.isDocument = block.steps.some((step) => outputKindOf(step).kind === "document");
  }

  /** A command in one fence often has its output in the next, and so has a whole script. */
  private fence(): void {
    this.hereDocumentEnd = undefined;
    if (this.isInQuotedFence || (this.isDocument && this.prompt && !this.hasFences)) {
      this.isInQuotedFence = !this.isInQuotedFence;
      return;
    }
    this.hasFences = true;
    this.isInFence = !this.isInFence;
    if (this.hasOutput) {
      this.begin({ steps: [], lines: [] });
      this.prompt = "";
    } else if (!this.isInFence) this.mergeWaiting();
    this.waiting = 0;
  }

  private mergeWaiting(): void {
    if (this.waiting < 2) return;
    const batch = this.blocks.splice(-this.waiting);
    this.begin({ ...batch[0], steps: batch.flatMap(({ steps }) => steps), lines: [] });
    this.waiting = 1;
  }

  private command(line: Line, start: string, following: readonly Line[]): number {
    const prompt = line.text.slice(0, line.text.length - start.length);
    // Only a command that is plainly unfinished is taken to go on in the next line.
    let typed = start;
    let used = 0;
    const isUnfinished = (): boolean =>
      /[|&;/-]$/.test(typed) ||
      (typed.match(/["']/g)?.length ?? 0) % 2 === 1 ||
      following[used]?.raw.length === this.width ||
      /[|;]/.test(following[used]?.text ?? "");
    while ((used ? following[used - 1] : line)?.raw.length === this.width && following[used]?.text && isUnfinished())
      typed += following[used++]?.raw;
    const [script = "", result] = this.withTracedPipe(prompt, typed).split(ARROW);
    this.begin({ steps: parseCommand(script), ...placeIn(prompt), prompt, lines: [] });
    this.prompt = prompt;
    this.waiting++;
    this.hereDocumentEnd = /<<-? ?['"]?([A-Za-z_]+)/.exec(script)?.[1];
    if (result !== undefined && !/^\(.*\)$/.test(result.trim())) this.output({ ...line, text: result.trim() });
    return used;
  }

  /** `set -x` shows each stage of a pipe on a line of its own. */
  private withTracedPipe(prompt: string, typed: string): string {
    const [step] = prompt === "+ " && this.prompt === prompt && this.waiting ? parseCommand(typed) : [];
    const isStage = step && readsFiles(step) && !filesIn(step).length && this.lastTyped.length < MAX_COMMAND_LENGTH;
    if (isStage) {
      this.blocks.pop();
      this.waiting--;
    }
    this.lastTyped = isStage ? `${this.lastTyped} | ${typed}` : typed;
    return this.lastTyped;
  }

  private output(line: Line): void {
    const isProse = this.hasFences && !this.isInFence;
    // A pasted script has no prompts, and all its output comes after its last line.
    if (!isProse && !this.prompt) this.mergeWaiting();
    if (!isProse) [this.hasOutput, this.waiting] = [true, 0];
    this.hasFacts ||= FACT.test(line.text);
    // A script that boots a VM goes on to show its console, prompts and all.
    if (this.isDocument && startsBootLog(line.text))
      this.isDocument = this.block.steps.some((step) => outputKindOf(step).kind === "document" && !runsProgram(step));
    this.block.lines.push({ ...line, isProse, isElision: ELLIPSIS.test(line.text) && !/=|^\.\.\.:/.test(line.text) });
  }
}

export function splitAtPrompts(lines: readonly Line[], width: number | undefined): PromptBlock[] {
  const splitter = new Splitter(width);
  for (let i = 0; i < lines.length; i++)
    i += splitter.take(lines[i] as Line, lines[i]?.raw.length === width ? lines.slice(i + 1, i + 20) : []);
  return splitter.blocks;
}
