import type { Plan } from "../../catalogue/plan.ts";
import { newCapture } from "../../model/assemble.ts";
import type { Capture } from "../../model/types.ts";
import { InputError } from "../../util/errors.ts";
import { LIMITS } from "../../util/limits.ts";
import { count, present, someOf, unique } from "../../util/text.ts";
import { printsAnything, readableFrom, type Share, splitAtHeadings, splitByPosition } from "./attribution.ts";
import { Boxes, type ShownBox } from "./boxes.ts";
import { parseCommand, type Step, startsMachines } from "./commands.ts";
import { Draft } from "./draft.ts";
import { type Fact, factsIn, printsOnlyDumps } from "./dumps.ts";
import { Exchange, type LineReader } from "./exchange.ts";
import { EXACT_LINES, failure, fileReply, knownLabel, LOOSE_LINES, otherLabel, sourcesAskedBy } from "./known-forms.ts";
import { cleanLines, type Line } from "./lines.ts";
import { printingOf } from "./printers.ts";
import type { Turn } from "./prompt-block.ts";
import { provenMarkers, provenVariable, repliesFor } from "./replies.ts";
import { respelled } from "./spellings.ts";
import { bootLogIn, isPassedOver, unmistakableIn } from "./strays.ts";
import { splitTurns } from "./turns.ts";
import { joinWrapped, wrapWidth } from "./wrapped-lines.ts";
import { asPlainRow, tableCells, writtenValue } from "./written.ts";

/** Each matches a whole line of one tool's output, so a word in prose matches none. */
const SURE_READERS: LineReader[] = [...EXACT_LINES, failure, knownLabel];
const LINE_READERS: LineReader[] = [...SURE_READERS, ...LOOSE_LINES, otherLabel];

const START_OF_BOOT =
  /^.{0,60}?\[ *0\.0{3,9}\] ?(?:\[ *T0\] ?)?(?:Linux version \d|Booting Linux on |Starting gVisor\.\.\.)/;
const MOST_RANGES = 1000;
const MOST_STEPS = 200;
const MOST_NAMED_RANGES = 6;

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
  private exchange: Exchange;

  constructor(
    private readonly plan: Plan,
    private readonly width: number | undefined,
    private readonly goesByShape = false,
  ) {
    this.boxes = new Boxes(plan);
    this.box = this.boxes.of();
    this.exchange = new Exchange(this.box.draft);
  }

  readTurn(turn: Turn): void {
    const { steps, lines, host, folder, prompt } = turn;
    if (this.caller && this.caller.prompt === prompt) {
      this.boxes.returnTo(this.caller.box);
      this.caller = undefined;
    }
    this.prompt = prompt;
    this.boxes.atPrompt(host);
    if (steps.length > MOST_STEPS) {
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
    const trial = new Exchange(
      new Draft(this.plan),
      steps.filter(({ program }) => program !== "dmesg"),
    );
    return SURE_READERS.some((read) => read(text, trial));
  }

  private begin(steps: readonly Step[], box: ShownBox): void {
    this.box = box;
    this.exchange = new Exchange(box.draft, steps, readableFrom(steps));
    this.exchange.replies = repliesFor(steps);
    for (const id of steps.flatMap(sourcesAskedBy)) this.exchange.draft.touch(id);
  }

  private readShare(share: Share): void {
    // Whatever starts a VM by name has all its console read.
    const log = share.steps.every(startsMachines) ? [] : bootLogIn(share);
    const { lines: own, isDump = false } = log.length || !this.goesByShape ? { lines: log } : unmistakableIn(share);
    const taken = new Set(own);
    const rest = own.length ? { ...share, lines: share.lines.filter((line) => !taken.has(line)) } : share;
    const unread = this.readAttributed(rest);
    if (this.passedOver.length < MOST_RANGES && !own.length && isPassedOver({ ...rest, lines: unread }, this.plan))
      this.passedOver.push(rangeOf(unread));
    if (!own.length) return;
    // Nothing says which box a program's output is of, so it is never mixed with another's.
    this.caller = { box: this.boxes.of(), prompt: this.prompt };
    this.boxes.enter();
    this.readAttributed({ steps: isDump ? parseCommand("facter") : [], lines: own });
    if (!log.length) this.readByShape.push(rangeOf(own));
  }

  /** Gives the lines that told nothing. */
  private readAttributed({ steps, lines }: Share): Share["lines"] {
    // What two boxes printed cannot be told apart.
    const routes = unique(steps.filter((step) => printingOf(step).kind !== "quiet").map(({ route }) => route));
    const isLogin = steps.length > 0 && steps.every(({ opensShell }) => opensShell);
    this.begin(routes.length > 1 ? parseCommand("tool") : isLogin ? [] : steps, this.boxes.of({ route: routes[0] }));
    const proof = provenMarkers(steps, lines, this.plan);
    for (const path of proof) this.box.draft.add("markers", path);
    const variable = provenVariable(steps, lines);
    if (variable && !this.box.draft.has("environment", variable)) this.box.draft.add("environment", variable);
    const isProof = proof.length > 0 || variable !== undefined;
    const isDump = routes.length < 2 && printsOnlyDumps(steps);
    const facts = factsIn(isDump ? lines.map(({ text, isProse }) => (isProse ? "" : text)) : []);
    const unused: Share["lines"] = [];
    for (const [i, line] of lines.entries()) {
      const { text, isElision, isProse } = line;
      const [{ draft }, before] = [this.box, this.box.draft.changes];
      if (isElision) this.exchange.isAbridged = true;
      else if (facts.has(i)) for (const fact of facts.get(i) ?? []) this.readFact(fact, line);
      else if (!this.readLine(line, lines[i + 1]) && !isProof) {
        this.noteUnread(line);
        this.exchange.hasUnreadLines ||= !isProse;
        if (!isProse && !text.startsWith("# ")) this.exchange.losePlace();
        // A line that may have been part of the output leaves it in doubt.
        if (!text.startsWith("#") && !isProse && /^\S+$|\.\.\.|truncated|more lines/.test(text))
          this.exchange.isAbridged = true;
      }
      if (this.box.draft !== draft || draft.changes !== before || isProof) this.markSeen(line);
      else if (!facts.size) unused.push(line);
    }
    this.exchange.close();
    return unused;
  }

  private markSeen({ from, to }: Line): void {
    Object.assign(this.box, { from: this.box.from ?? from, to });
  }

  private readFact({ startsBox, record }: Fact, line: Line): void {
    const before = this.box.draft.changes;
    const isAnother = startsBox && !this.box.draft.isEmpty;
    if (!isAnother) record(this.box.draft);
    if (isAnother || this.box.draft.takeConflict()) {
      this.caller ??= this.prompt ? { box: this.boxes.of(), prompt: this.prompt } : undefined;
      this.exchange.close();
      this.begin(this.exchange.steps, this.boxes.replace(this.box));
      record(this.box.draft);
    } else if (this.box.draft.changes === before) return;
    this.markSeen(line);
  }

  private noteUnread({ from, to }: Line): void {
    const last = this.unreadLines.at(-1);
    if (last && (last[1] === from - 1 || this.unreadLines.length >= MOST_RANGES)) last[1] = Math.max(last[1], to);
    else this.unreadLines.push([from, to]);
  }

  /** Whether the line was understood. */
  private readLine(line: Turn["lines"][number], following: Line | undefined): boolean {
    if (line.text.length > LIMITS.sourceLineLength) return false;
    if (START_OF_BOOT.test(line.text)) this.boot();
    const { steps } = this.exchange;
    const isKnown = this.readOutput(line);
    if (this.box.draft.takeConflict() && !tableCells(line.text)) {
      this.exchange.close();
      this.begin(steps, this.boxes.replace(this.box));
      return this.readOutput(line);
    }
    const isWritten = line.isProse || !steps.length;
    return isKnown || (isWritten && this.readWritten(line, following));
  }

  /** A boot log is the output of whatever started the VM, and is about that VM. */
  private boot(): void {
    const { steps } = this.exchange;
    const isStarted = steps.length > 0 && steps.every(startsMachines);
    if (!isStarted && (steps.length || !this.box.draft.has("kernel-version"))) return;
    if (!isStarted && !this.box.draft.isShown("kernel-log")) return;
    this.exchange.close();
    this.begin([], this.boxes.enter());
  }

  private readOutput({ text, raw, isProse }: Turn["lines"][number]): boolean {
    const { exchange } = this;
    const { next, steps } = exchange;
    exchange.raw = raw;
    const file = /^==> (\/\S+) <==$/.exec(text)?.[1];
    if (file && steps.length < 2) exchange.replies = fileReply(file);
    // What `echo` prints was typed, and is no more evidence than the command is.
    const echoes = steps.filter(({ program }) => program === "echo" || program === "printf");
    if (file || (echoes.length > 0 && echoes.length === steps.length)) return true;
    if (echoes.some(({ args }) => args.join(" ") === text) && !exchange.step("test", "[")) return true;
    if (exchange.readsNothing) return false;

    exchange.next = undefined;
    // Some people comment output out. In /etc/hosts and its like, a comment is only a comment.
    const isCommentedOut = steps.length > 0 && !steps.some(({ args }) => args.some((arg) => arg.startsWith("/etc/")));
    const plain = respelled(isCommentedOut ? text.replace(/^#\s+(?!Kubernetes)/, "") : text);
    const readers = exchange.mayHoldAnyWord ? SURE_READERS : LINE_READERS;
    if (next?.(plain, exchange) || readers.some((read) => read(plain, exchange))) return true;
    if (!isProse && exchange.replies.some((reply) => reply(plain, exchange))) return true;
    exchange.next = next;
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
    const outer = this.exchange;
    this.begin(written.steps, this.box);
    const isKnown = written.values.map((text) => this.readOutput({ ...line, text, isProse: false })).some(Boolean);
    // A value that someone wrote down is no proof of absence, or of another box.
    this.exchange.isAbridged = true;
    this.exchange.close();
    this.box.draft.takeConflict();
    this.exchange = outer;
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
  const turns = splitTurns(lines, width);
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
  const listed = (ranges: readonly Range[]): string => someOf(ranges.map(inWords), MOST_NAMED_RANGES);
  const advice =
    `output at ${listed(passedOver)} was passed over, since the command before it could print any text. ` +
    "If it shows the box, take that command's line out, or put the command that really printed it there";
  if (!shown.length && passedOver.length) throw new InputError(`nothing in it was recognised. The ${advice}`);
  if (!shown.length) return undefined;
  const chosen = number ?? shown.length;
  const box = shown[chosen - 1];
  if (!box) throw new InputError(`it shows ${count(shown.length, "box", "boxes")}, so there is no box ${chosen}`);
  const places = shown.map(({ from, to }, i) => `${i + 1} at ${inWords([from, to])}`);
  const note = `The transcript shows ${shown.length} boxes (${someOf(places, MOST_NAMED_RANGES)}). This report is of ${number ? "box" : "the last, box"} ${chosen}; --box N chooses another.`;
  const notes = present([
    shown.length > 1 && note,
    readByShape.length > 0 &&
      `The output at ${listed(readByShape)} was read by its shape alone. Its command does not say which box it is of.`,
    passedOver.length > 0 && `The ${advice}.`,
  ]);
  return newCapture("transcript", box.draft.toSources(), {
    ...(notes.length && { notes }),
    ...(unreadLines.length && { unreadLines: unreadLines.sort(([a], [b]) => a - b) }),
  });
}
