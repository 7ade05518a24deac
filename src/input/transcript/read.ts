import type { Plan } from "../../catalogue/plan.ts";
import { newCapture } from "../../model/assemble.ts";
import type { Capture } from "../../model/types.ts";
import { InputError } from "../../util/errors.ts";
import { LIMITS } from "../../util/limits.ts";
import { compact, count, someOf, unique } from "../../util/text.ts";
import { type OutputSlice, printsAnything, readableFrom, splitAtHeadings, splitByPosition } from "./attribution.ts";
import { Boxes, type ShownBox } from "./boxes.ts";
import { CaptureBuilder } from "./capture-builder.ts";
import { parseCommand, type Step, startsMachines } from "./commands.ts";
import { type Fact, factsIn, printsOnlyDumps } from "./dumps.ts";
import { outputKindOf } from "./known-commands.ts";
import { EXACT_LINES, failure, fileReply, knownLabel, LOOSE_LINES, otherLabel, sourcesAskedBy } from "./known-forms.ts";
import { asPlainRow, tableCells, writtenValue } from "./labelled-values.ts";
import { cleanLines, type Line } from "./lines.ts";
import { type LineReader, ParseContext } from "./parse-context.ts";
import type { PromptBlock } from "./prompt-block.ts";
import { provenMarkers, provenVariable, repliesFor } from "./replies.ts";
import { respelled } from "./spellings.ts";
import { splitAtPrompts } from "./split-at-prompts.ts";
import { bootLogIn, isPassedOver, unmistakableIn } from "./unattributed-output.ts";
import { joinWrapped, wrapWidth } from "./wrapped-lines.ts";

/** Each matches a whole line of one tool's output, so a word in prose matches none. */
const SURE_READERS: LineReader[] = [...EXACT_LINES, failure, knownLabel];
const LINE_READERS: LineReader[] = [...SURE_READERS, ...LOOSE_LINES, otherLabel];

const START_OF_BOOT =
  /^.{0,60}?\[ *0\.0{3,9}\] ?(?:\[ *T0\] ?)?(?:Linux version \d|Booting Linux on |Starting gVisor\.\.\.)/;
const MAX_RANGES = 1000;
const MAX_STEPS = 200;
const MAX_NAMED_RANGES = 6;

type Range = [from: number, to: number];

function rangeOf(lines: readonly Line[]): Range {
  return [lines[0]?.from ?? 0, lines.at(-1)?.to ?? 0];
}

function inWords([from, to]: readonly (number | undefined)[]): string {
  return from === to ? `line ${from}` : `lines ${from}-${to}`;
}

class Reader {
  readonly boxes: Boxes;
  readonly unreadLines: Range[] = [];
  /** Output that would have been read after another command, and output that was read by its shape alone. */
  readonly passedOver: Range[] = [];
  readonly readByShape: Range[] = [];
  /** The shell whose program printed another box's output. Its prompt shows that the program has ended. */
  private caller: { box: ShownBox; prompt?: string } | undefined;
  private prompt: string | undefined;
  private box: ShownBox;
  private context: ParseContext;

  constructor(
    private readonly plan: Plan,
    private readonly width: number | undefined,
    private readonly goesByShape = false,
  ) {
    this.boxes = new Boxes(plan);
    this.box = this.boxes.of();
    this.context = new ParseContext(this.box.builder);
  }

  readTurn(turn: PromptBlock): void {
    const { steps, lines, host, folder, prompt } = turn;
    if (this.caller && this.caller.prompt === prompt) {
      this.boxes.returnTo(this.caller.box);
      this.caller = undefined;
    }
    this.prompt = prompt;
    this.boxes.atPrompt(host);
    if (steps.length > MAX_STEPS) {
      for (const line of lines) this.noteUnread(line);
      return;
    }
    const shell = this.boxes.of();
    const placed = steps.map((step) => ({ folder: folder ?? (step.route ? undefined : shell.folder), ...step }));
    const moved = steps.findLast(({ program, route }) => program === "cd" && !route);
    if (moved) shell.folder = moved.args[0] ?? "~";
    for (const headed of splitAtHeadings({ steps: placed, lines })) {
      const isJoinable = !headed.steps.some(printsAnything) || headed.steps.length === 1;
      const whole = isJoinable
        ? joinWrapped(headed.lines, this.width, (text) => this.makesSense(text, headed.steps))
        : headed.lines;
      for (const share of splitByPosition({ ...headed, lines: whole })) this.readShare(share);
    }
    const last = steps.at(-1);
    if (last?.opensShell) this.boxes.enter(this.boxes.of(last));
    if (last?.program === "exit" || last?.program === "logout") this.boxes.leave();
    for (const { text } of lines) this.boxes.afterLogout(/^Connection to (\S+) closed\b/.exec(text)?.[1]);
  }

  private makesSense(text: string, steps: readonly Step[]): boolean {
    const trial = new ParseContext(
      new CaptureBuilder(this.plan),
      steps.filter(({ program }) => program !== "dmesg"),
    );
    return SURE_READERS.some((read) => read(text, trial));
  }

  private begin(steps: readonly Step[], box: ShownBox): void {
    this.box = box;
    this.context = new ParseContext(box.builder, steps, readableFrom(steps));
    this.context.replies = repliesFor(steps);
    for (const id of steps.flatMap(sourcesAskedBy)) this.context.builder.touch(id);
  }

  private readShare(share: OutputSlice): void {
    // Whatever starts a VM by name has all its console read.
    const log = share.steps.every(startsMachines) ? [] : bootLogIn(share);
    const { lines: own, isDump = false } = log.length || !this.goesByShape ? { lines: log } : unmistakableIn(share);
    const taken = new Set(own);
    const rest = own.length ? { ...share, lines: share.lines.filter((line) => !taken.has(line)) } : share;
    const unread = this.readAttributed(rest);
    if (this.passedOver.length < MAX_RANGES && !own.length && isPassedOver({ ...rest, lines: unread }, this.plan))
      this.passedOver.push(rangeOf(unread));
    if (!own.length) return;
    // Nothing says which box a program's output is of, so it is never mixed with another's.
    this.caller = { box: this.boxes.of(), prompt: this.prompt };
    this.boxes.enter();
    this.readAttributed({ steps: isDump ? parseCommand("facter") : [], lines: own });
    if (!log.length) this.readByShape.push(rangeOf(own));
  }

  /** Gives the lines that told nothing. */
  private readAttributed({ steps, lines }: OutputSlice): OutputSlice["lines"] {
    // What two boxes printed cannot be told apart.
    const routes = unique(steps.filter((step) => outputKindOf(step).kind !== "quiet").map(({ route }) => route));
    const isLogin = steps.length > 0 && steps.every(({ opensShell }) => opensShell);
    this.begin(routes.length > 1 ? parseCommand("tool") : isLogin ? [] : steps, this.boxes.of({ route: routes[0] }));
    const proof = provenMarkers(steps, lines, this.plan);
    for (const path of proof) this.box.builder.add("markers", path);
    const variable = provenVariable(steps, lines);
    if (variable && !this.box.builder.has("environment", variable)) this.box.builder.add("environment", variable);
    const isProof = proof.length > 0 || variable !== undefined;
    const isDump = routes.length < 2 && printsOnlyDumps(steps);
    const facts = factsIn(isDump ? lines.map(({ text, isProse }) => (isProse ? "" : text)) : []);
    const unused: OutputSlice["lines"] = [];
    for (const [i, line] of lines.entries()) {
      const { text, isElision, isProse } = line;
      const [{ builder }, before] = [this.box, this.box.builder.changes];
      if (isElision) this.context.isAbridged = true;
      else if (facts.has(i)) for (const fact of facts.get(i) ?? []) this.readFact(fact, line);
      else if (!this.readLine(line, lines[i + 1]) && !isProof) {
        this.noteUnread(line);
        this.context.hasUnreadLines ||= !isProse;
        if (!isProse && !text.startsWith("# ")) this.context.losePlace();
        // A line that may have been part of the output leaves it in doubt.
        if (!text.startsWith("#") && !isProse && /^\S+$|\.\.\.|truncated|more lines/.test(text))
          this.context.isAbridged = true;
      }
      if (this.box.builder !== builder || builder.changes !== before || isProof) this.markSeen(line);
      else if (!facts.size) unused.push(line);
    }
    this.context.close();
    return unused;
  }

  private markSeen({ from, to }: Line): void {
    Object.assign(this.box, { from: this.box.from ?? from, to });
  }

  private readFact({ startsBox, record }: Fact, line: Line): void {
    const before = this.box.builder.changes;
    const isAnother = startsBox && !this.box.builder.isEmpty;
    if (!isAnother) record(this.box.builder);
    if (isAnother || this.box.builder.takeConflict()) {
      this.caller ??= this.prompt ? { box: this.boxes.of(), prompt: this.prompt } : undefined;
      this.context.close();
      this.begin(this.context.steps, this.boxes.replace(this.box));
      record(this.box.builder);
    } else if (this.box.builder.changes === before) return;
    this.markSeen(line);
  }

  private noteUnread({ from, to }: Line): void {
    const last = this.unreadLines.at(-1);
    if (last && (last[1] === from - 1 || this.unreadLines.length >= MAX_RANGES)) last[1] = Math.max(last[1], to);
    else this.unreadLines.push([from, to]);
  }

  /** Whether the line was understood. */
  private readLine(line: PromptBlock["lines"][number], following: Line | undefined): boolean {
    if (line.text.length > LIMITS.sourceLineLength) return false;
    if (START_OF_BOOT.test(line.text)) this.boot();
    const { steps } = this.context;
    const isKnown = this.readOutput(line);
    if (this.box.builder.takeConflict() && !tableCells(line.text)) {
      this.context.close();
      this.begin(steps, this.boxes.replace(this.box));
      return this.readOutput(line);
    }
    const isWritten = line.isProse || !steps.length;
    return isKnown || (isWritten && this.readWritten(line, following));
  }

  /** A boot log is the output of whatever started the VM, and is about that VM. */
  private boot(): void {
    const { steps } = this.context;
    const isStarted = steps.length > 0 && steps.every(startsMachines);
    if (!isStarted && (steps.length || !this.box.builder.has("kernel-version"))) return;
    if (!isStarted && !this.box.builder.isShown("kernel-log")) return;
    this.context.close();
    this.begin([], this.boxes.enter());
  }

  private readOutput({ text, raw, isProse }: PromptBlock["lines"][number]): boolean {
    const { context } = this;
    const { next, steps } = context;
    context.raw = raw;
    const file = /^==> (\/\S+) <==$/.exec(text)?.[1];
    if (file && steps.length < 2) context.replies = fileReply(file);
    // What `echo` prints was typed, and is no more evidence than the command is.
    const echoes = steps.filter(({ program }) => program === "echo" || program === "printf");
    if (file || (echoes.length > 0 && echoes.length === steps.length)) return true;
    if (echoes.some(({ args }) => args.join(" ") === text) && !context.step("test", "[")) return true;
    if (context.readsNothing) return false;

    context.next = undefined;
    // Some people comment output out. In /etc/hosts and its like, a comment is only a comment.
    const isCommentedOut = steps.length > 0 && !steps.some(({ args }) => args.some((arg) => arg.startsWith("/etc/")));
    const plain = respelled(isCommentedOut ? text.replace(/^#\s+(?!Kubernetes)/, "") : text);
    const readers = context.mayHoldAnyWord ? SURE_READERS : LINE_READERS;
    if (next?.(plain, context) || readers.some((read) => read(plain, context))) return true;
    if (!isProse && context.replies.some((reply) => reply(plain, context))) return true;
    context.next = next;
    return false;
  }

  private readWritten(line: Line, following: Line | undefined): boolean {
    const cells = tableCells(line.text);
    if (cells?.every((cell) => /^:?-+:?$/.test(cell))) return true;
    const written = writtenValue(line.text);
    if (!written)
      return (
        cells !== undefined &&
        this.readOutput({ ...line, text: asPlainRow(cells, /^\|[-:| ]+$/.test(following?.text ?? "")) })
      );
    const outer = this.context;
    this.begin(written.steps, this.box);
    const isKnown = written.values.map((text) => this.readOutput({ ...line, text, isProse: false })).some(Boolean);
    // A value that someone wrote down is no proof of absence, or of another box.
    this.context.isAbridged = true;
    this.context.close();
    this.box.builder.takeConflict();
    this.context = outer;
    return isKnown;
  }
}

/**
 * A terminal session or boot log as a capture in which whatever was not shown is skipped. It is of the last box that
 * is shown, unless `number` chooses another. Undefined if nothing in it was recognised.
 */
export function readTranscript(rawLines: readonly string[], plan: Plan, number?: number): Capture | undefined {
  const lines = cleanLines(rawLines);
  const width = wrapWidth(lines);
  const turns = splitAtPrompts(lines, width);
  const read = (goesByShape: boolean): Reader => {
    const reader = new Reader(plan, width, goesByShape);
    for (const turn of turns) reader.readTurn(turn);
    return reader;
  };
  const strict = read(false);
  // Shape alone is a last resort, so that it never outvotes output whose command is known.
  const { unreadLines, boxes, passedOver, readByShape } =
    strict.boxes.shown.length || !strict.passedOver.length ? strict : read(true);
  const { shown } = boxes;
  const listed = (ranges: readonly Range[]): string => someOf(ranges.map(inWords), MAX_NAMED_RANGES);
  const advice =
    `output at ${listed(passedOver)} was passed over, since the command before it could print any text. ` +
    "If it shows the box, take that command's line out, or put the command that really printed it there";
  if (!shown.length && passedOver.length) throw new InputError(`nothing in it was recognised. The ${advice}`);
  if (!shown.length) return undefined;
  const chosen = number ?? shown.length;
  const box = shown[chosen - 1];
  if (!box) throw new InputError(`it shows ${count(shown.length, "box", "boxes")}, so there is no box ${chosen}`);
  const places = shown.map(({ from, to }, i) => `${i + 1} at ${inWords([from, to])}`);
  const note = `The transcript shows ${shown.length} boxes (${someOf(places, MAX_NAMED_RANGES)}). This report is of ${number ? "box" : "the last, box"} ${chosen}; --box N chooses another.`;
  const notes = compact([
    shown.length > 1 && note,
    readByShape.length > 0 &&
      `The output at ${listed(readByShape)} was read by its shape alone. Its command does not say which box it is of.`,
    passedOver.length > 0 && `The ${advice}.`,
  ]);
  return newCapture("transcript", box.builder.toSources(), {
    ...(notes.length && { notes }),
    ...(unreadLines.length && { unreadLines: unreadLines.sort(([a], [b]) => a - b) }),
  });
}
