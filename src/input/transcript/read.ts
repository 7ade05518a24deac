import type { Plan } from "../../catalogue/plan.ts";
import { type Capture, newCapture } from "../../model/capture.ts";
import { InputError } from "../../util/errors.ts";
import { LIMITS } from "../../util/limits.ts";
import { compact, count, someOf, unique } from "../../util/text.ts";
import { type OutputSlice, printsAnything, readableFrom, splitAtHeadings, splitByPosition } from "./attribution.ts";
import { Boxes, type ShownBox } from "./boxes.ts";
import { CaptureBuilder, type Written } from "./capture-builder.ts";
import { parseCommand, type Step, startsMachines } from "./commands.ts";
import { type Fact, factsIn, printsOnlyDumps } from "./dumps.ts";
import { searchesPrograms } from "./forms/processes.ts";
import { outputKindOf } from "./known-commands.ts";
import { EXACT_LINES, failure, fileReply, knownLabel, LOOSE_LINES, otherLabel } from "./known-forms.ts";
import { asPlainRow, parseLabelledValue, tableCells } from "./labelled-values.ts";
import { cleanLines, type Line, type OutputLine } from "./lines.ts";
import { type LineReader, ParseContext } from "./parse-context.ts";
import { quoteRecords } from "./quotes.ts";
import { provenMarkers, provenVariable, repliesFor } from "./replies.ts";
import { respelled } from "./spellings.ts";
import { type PromptBlock, splitAtPrompts } from "./split-at-prompts.ts";
import { bootLogIn, isPassedOver, recognisableLines } from "./unattributed-output.ts";
import { joinWrapped, wrapWidth } from "./wrapped-lines.ts";

/** Each matches a whole line of one tool's output, so a word in prose matches none. */
const EXACT_READERS: LineReader[] = [...EXACT_LINES, failure, knownLabel];
const LINE_READERS: LineReader[] = [...EXACT_READERS, ...LOOSE_LINES, otherLabel];

const START_OF_BOOT =
  /^.{0,60}?\[ *0\.0{3,9}\] ?(?:\[ *T0\] ?)?(?:Linux version \d|Booting Linux on |Starting gVisor\.\.\.)/;
const MAX_RANGES = 1000;
const MAX_STEPS = 200;
const MAX_NAMED_RANGES = 6;

type Range = [from: number, to: number];

function rangeOf(lines: readonly Line[]): Range {
  return [lines[0]?.from ?? 0, lines.at(-1)?.to ?? 0];
}

function describeRange([from, to]: readonly (number | undefined)[]): string {
  return from === to ? `line ${from}` : `lines ${from}-${to}`;
}

/** The output of several boxes cannot be told apart, so it is read as an unknown program's. A login has no command. */
function stepsToReadAs(steps: Step[], boxCount: number): Step[] {
  if (boxCount > 1) return parseCommand("tool");
  return steps.every(({ opensShell }) => opensShell) ? [] : steps;
}

/** Reads each block in turn: chooses its box, divides its output among its commands, and parses each line. */
class Reader {
  readonly boxes: Boxes;
  readonly unreadLines: Range[] = [];
  /** Output that was recognisable, but was ignored because its command could print any text. */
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
    private readonly readsByShape: boolean,
  ) {
    this.boxes = new Boxes(plan);
    this.box = this.boxes.of();
    this.context = new ParseContext(this.box.builder);
  }

  readBlock(block: PromptBlock): void {
    this.followPrompt(block);
    if (block.steps.length > MAX_STEPS) {
      for (const line of block.lines) this.noteUnread(line);
      return;
    }
    for (const section of splitAtHeadings({ steps: this.withFolders(block), lines: block.lines })) {
      for (const slice of splitByPosition(this.withWrappedLinesJoined(section))) this.readSlice(slice);
    }
    this.followLoginsAndLogouts(block);
  }

  private followPrompt({ host, prompt }: PromptBlock): void {
    if (this.caller && this.caller.prompt === prompt) {
      this.boxes.returnTo(this.caller.box);
      this.caller = undefined;
    }
    this.prompt = prompt;
    this.boxes.atPrompt(host);
  }

  /** Gives each step its working folder, and remembers a `cd` for later blocks. */
  private withFolders({ steps, folder }: PromptBlock): Step[] {
    const shell = this.boxes.of();
    const placed = steps.map((step) => ({ folder: folder ?? (step.route ? undefined : shell.folder), ...step }));
    const cd = steps.findLast(({ program, route }) => program === "cd" && !route);
    if (cd) shell.folder = cd.args[0] ?? "~";
    return placed;
  }

  private withWrappedLinesJoined({ steps, lines }: OutputSlice): OutputSlice {
    if (steps.length > 1 && steps.some(printsAnything)) return { steps, lines };
    return { steps, lines: joinWrapped(lines, this.width, (text) => this.isRecognised(text, steps)) };
  }

  private followLoginsAndLogouts({ steps, lines }: PromptBlock): void {
    const last = steps.at(-1);
    if (last?.opensShell) this.boxes.enter(this.boxes.of(last));
    if (last?.program === "exit" || last?.program === "logout") this.boxes.leave();
    for (const { text } of lines) this.boxes.afterLogout(/^Connection to (\S+) closed\b/.exec(text)?.[1]);
  }

  private isRecognised(text: string, steps: readonly Step[]): boolean {
    const others = steps.filter(({ program }) => program !== "dmesg");
    const trial = new ParseContext(new CaptureBuilder(this.plan), others);
    return EXACT_READERS.some((read) => read(text, trial));
  }

  private begin(steps: readonly Step[], box: ShownBox): void {
    this.box = box;
    this.context = new ParseContext(box.builder, steps, readableFrom(steps));
    this.context.replies = repliesFor(steps);
    if (steps.some(searchesPrograms)) this.context.builder.touch("programs");
  }

  private restart(steps: readonly Step[], box: ShownBox): void {
    this.context.close();
    this.begin(steps, box);
  }

  private readSlice(slice: OutputSlice): void {
    // The console of a known VM launcher is read in full, so no boot log needs to be picked out of it.
    const log = slice.steps.every(startsMachines) ? [] : bootLogIn(slice);
    const { lines: foreign, isDump = false } =
      log.length || !this.readsByShape ? { lines: log } : recognisableLines(slice);
    const taken = new Set(foreign);
    const unused = this.readCommandOutput({ ...slice, lines: slice.lines.filter((line) => !taken.has(line)) });
    if (foreign.length) {
      this.readInNewBox({ steps: isDump ? parseCommand("facter") : [], lines: foreign });
      if (!log.length) this.readByShape.push(rangeOf(foreign));
    } else if (this.passedOver.length < MAX_RANGES && isPassedOver({ ...slice, lines: unused }, this.plan)) {
      this.passedOver.push(rangeOf(unused));
    }
  }

  /** Nothing says which box a program's output describes, so it is kept apart from all other output. */
  private readInNewBox(slice: OutputSlice): void {
    this.caller = { box: this.boxes.of(), prompt: this.prompt };
    this.boxes.enter();
    this.readCommandOutput(slice);
  }

  /** Returns the lines from which nothing was recorded. */
  private readCommandOutput({ steps, lines }: OutputSlice): OutputLine[] {
    const routes = unique(steps.filter((step) => outputKindOf(step).kind !== "quiet").map(({ route }) => route));
    this.begin(stepsToReadAs(steps, routes.length), this.boxes.of({ route: routes[0] }));
    const { builder: first } = this.box;
    first.takeWritten();
    const isProof = this.recordWhatMustExist({ steps, lines });
    const isDump = routes.length < 2 && printsOnlyDumps(steps);
    const facts = factsIn(isDump ? lines.map(({ text, isProse }) => (isProse ? "" : text)) : []);
    const unused: OutputLine[] = [];
    const written = new Map<OutputLine, Written[]>();
    for (const [i, line] of lines.entries()) {
      const { builder } = this.box;
      const changesBefore = builder.changes;
      if (line.isElision) this.context.isAbridged = true;
      else if (facts.has(i)) for (const fact of facts.get(i) ?? []) this.readFact(fact, line);
      else if (!this.readLine(line, lines[i + 1]) && !isProof) this.skipLine(line);
      if (this.box.builder !== builder || builder.changes !== changesBefore || isProof) this.markSeen(line);
      else if (!facts.size) unused.push(line);
      written.set(line, first.takeWritten());
    }
    this.context.close();
    if (this.box.builder === first && first.hasRoomForQuotes)
      first.addQuote(quoteRecords(steps, written, first.takeWritten()));
    return unused;
  }

  /** Any output from `cat FILE` or `echo $NAME` proves that it exists. Returns whether something was proven. */
  private recordWhatMustExist({ steps, lines }: OutputSlice): boolean {
    const { builder } = this.box;
    const markers = provenMarkers(steps, lines, this.plan);
    for (const path of markers) builder.add("markers", path);
    const variable = provenVariable(steps, lines);
    if (variable && !builder.has("environment", variable)) builder.add("environment", variable);
    return markers.length > 0 || variable !== undefined;
  }

  private skipLine(line: OutputLine): void {
    this.noteUnread(line);
    if (line.isProse) return;
    this.context.hasUnreadLines = true;
    if (!line.text.startsWith("# ")) this.context.dropSingleLineReplies();
    // The line may be a piece of the output or a sign that it was cut, so the output is not taken to be complete.
    if (!line.text.startsWith("#") && /^\S+$|\.\.\.|truncated|more lines/.test(line.text))
      this.context.isAbridged = true;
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
      this.restart(this.context.steps, this.boxes.replace(this.box));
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
  private readLine(line: OutputLine, following: Line | undefined): boolean {
    if (line.text.length > LIMITS.sourceLineLength) return false;
    if (START_OF_BOOT.test(line.text)) this.enterBootedBox();
    const { steps } = this.context;
    const isKnown = this.readOutput(line);
    if (this.box.builder.takeConflict() && !tableCells(line.text)) {
      this.restart(steps, this.boxes.replace(this.box));
      return this.readOutput(line);
    }
    const mayBeProse = line.isProse || !steps.length;
    return isKnown || (mayBeProse && this.readProse(line, following));
  }

  /** A boot log describes a new box if a command started a VM, or if the current box already has a boot log. */
  private enterBootedBox(): void {
    const { steps } = this.context;
    const { builder } = this.box;
    const hasBootLog = builder.has("kernel-version") && builder.isShown("kernel-log");
    if (steps.length ? steps.every(startsMachines) : hasBootLog) this.restart([], this.boxes.enter());
  }

  private readOutput({ text, raw, isProse }: OutputLine): boolean {
    const { context } = this;
    const { next, steps } = context;
    context.raw = raw;
    const file = /^==> (\/\S+) <==$/.exec(text)?.[1];
    if (file && steps.length < 2) context.replies = fileReply(file);
    // `echo` prints what was typed, which is not evidence about the box.
    const echoes = steps.filter(({ program }) => program === "echo" || program === "printf");
    if (file || (echoes.length > 0 && echoes.length === steps.length)) return true;
    if (echoes.some(({ args }) => args.join(" ") === text) && !context.step("test", "[")) return true;
    if (context.readsNothing) return false;

    context.next = undefined;
    // Some people comment output out. In a file under /etc, a `#` starts a real comment.
    const isCommentedOut = steps.length > 0 && !steps.some(({ args }) => args.some((arg) => arg.startsWith("/etc/")));
    const plain = respelled(isCommentedOut ? text.replace(/^#\s+(?!Kubernetes)/, "") : text);
    const readers = context.mayHoldAnyWord ? EXACT_READERS : LINE_READERS;
    if (next?.(plain, context) || readers.some((read) => read(plain, context))) return true;
    if (!isProse && context.replies.some((reply) => reply(plain, context))) return true;
    context.next = next;
    return false;
  }

  /** Reads `label: value` lines and Markdown tables. */
  private readProse(line: Line, following: Line | undefined): boolean {
    const cells = tableCells(line.text);
    if (cells?.every((cell) => /^:?-+:?$/.test(cell))) return true;
    const labelled = parseLabelledValue(line.text);
    const isHeader = /^\|[-:| ]+$/.test(following?.text ?? "");
    if (!labelled) return cells !== undefined && this.readOutput({ ...line, text: asPlainRow(cells, isHeader) });
    const outer = this.context;
    this.begin(labelled.steps, this.box);
    const isKnown = labelled.values.map((text) => this.readOutput({ ...line, text, isProse: false })).some(Boolean);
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
  const blocks = splitAtPrompts(lines, width);
  const read = (readsByShape: boolean): Reader => {
    const reader = new Reader(plan, width, readsByShape);
    for (const block of blocks) reader.readBlock(block);
    return reader;
  };
  const strict = read(false);
  // Shape alone is a last resort, so that it never overrides output whose command is known.
  const { unreadLines, boxes, passedOver, readByShape } =
    strict.boxes.shown.length || !strict.passedOver.length ? strict : read(true);
  const { shown } = boxes;
  const listed = (ranges: readonly Range[]): string => someOf(ranges.map(describeRange), MAX_NAMED_RANGES);
  const advice =
    `output at ${listed(passedOver)} was passed over, since the command before it could print any text. ` +
    "If it shows the box, take that command's line out, or put the command that really printed it there";
  if (!shown.length && passedOver.length) throw new InputError(`nothing in it was recognised. The ${advice}`);
  if (!shown.length) return undefined;
  const chosen = number ?? shown.length;
  const box = shown[chosen - 1];
  if (!box) throw new InputError(`it shows ${count(shown.length, "box", "boxes")}, so there is no box ${chosen}`);
  const places = shown.map(({ from, to }, i) => `${i + 1} at ${describeRange([from, to])}`);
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
