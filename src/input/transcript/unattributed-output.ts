import type { Plan } from "../../catalogue/plan.ts";
import type { SourceId } from "../../catalogue/probes.ts";
import { baseName } from "../../util/text.ts";
import { type OutputSlice, printsAnything, readableFrom } from "./attribution.ts";
import { CaptureBuilder } from "./capture-builder.ts";
import { filesIn, readsFiles, type Step } from "./commands.ts";
import { factsIn } from "./dumps.ts";
import { outputKindOf } from "./known-commands.ts";
import { EXACT_LINES, knownLabel } from "./known-forms.ts";
import type { OutputLine } from "./lines.ts";
import { ParseContext } from "./parse-context.ts";

// Output of a known shape, after a command that is not known to print it.

const SCRIPT = /^[\w./~-]+\.(?:sh|py|[cm]?js)$/;
const INTERPRETER = /^(?:(?:ba|z)?sh|python[\d.]*|node)$/;
const TASK_RUNNER = /^(?:g?make|just|task|ninja|screen|minicom|picocom)$/;
const RUNS = /^(?:run|start|boot|launch|up|console|test)$|^\.\//;
const DOCUMENT = /README|\.(?:md|rst|adoc|txt|html?)$|:\/\//i;
const KERNEL_FILE = /^(?:mountinfo|mounts|cgroup|dmesg)(?:\.(?:txt|log|out))?$/;

const STAMPED = /^\[ {0,5}\d{1,7}\.\d{6}\] /;
const FIRST_STAMP = /^\[ {0,5}0\.0{6}\] /;
/** A row of mountinfo, of `mount`, of /proc/mounts or of a cgroup file. */
const KERNEL_ROW =
  /^\d+ \d+ \d+:\d+ \/\S* \/\S* r[wo]|^\S+ on \/\S* type \S+ \(r[wo]|^\S+ \/\S* \S+ r[wo]\S* 0 0$|^\d+:[\w,=]*:\/\S*$/;
const MIN_ROWS = 3;
const MAX_TRIED = 200;

/** Whether it runs a program of the user's own, as `./run.sh` and `make test` do, and is given no text to show. */
export function runsProgram(step: Step): boolean {
  const { program, args, isByPath } = step;
  if (readsFiles(step) || args.some((arg) => DOCUMENT.test(arg))) return false;
  if (SCRIPT.test(program) || (INTERPRETER.test(program) && args.some((arg) => SCRIPT.test(arg)))) return true;
  return (
    outputKindOf(step).kind === "unknown" &&
    (isByPath === true || TASK_RUNNER.test(program) || args.slice(0, 3).some((arg) => RUNS.test(arg)))
  );
}

/** Whether it shows a file named like a kernel file, such as a saved `mountinfo.txt`. */
function showsKernelFile(step: Step): boolean {
  const files = readsFiles(step) ? filesIn(step) : [];
  return files.length > 0 && files.every((file) => KERNEL_FILE.test(baseName(file)));
}

function isOnly(steps: readonly Step[], fits: (step: Step) => boolean): boolean {
  const open = steps.filter(printsAnything);
  return open.length > 0 && open.every(fits);
}

export function startsBootLog(text: string): boolean {
  return FIRST_STAMP.test(text);
}

/** The lines of a boot log that a program printed. */
export function bootLogIn({ steps, lines }: OutputSlice): OutputLine[] {
  if (!isOnly(steps, runsProgram) || readableFrom(steps)?.includes("kernel-log")) return [];
  const start = lines.findIndex(({ text }) => startsBootLog(text));
  const log = start < 0 ? [] : lines.slice(start).filter(({ text, isProse }) => !isProse && STAMPED.test(text));
  return log.length < MIN_ROWS ? [] : log;
}

/** The lines recognisable by format alone. A dump is returned whole, since its keys are read in context. */
export function recognisableLines({ steps, lines }: OutputSlice): { lines: OutputLine[]; isDump?: boolean } {
  if (!isOnly(steps, (step) => runsProgram(step) || showsKernelFile(step))) return { lines: [] };
  const rows = lines.filter(({ text, isProse }) => !isProse && (STAMPED.test(text) || KERNEL_ROW.test(text)));
  if (rows.length >= MIN_ROWS) return { lines: rows };
  return factsIn(lines.map(({ text }) => text)).size ? { lines, isDump: true } : { lines: [] };
}

/** Whether some lines would have been read, were it not for the command before them. */
export function isPassedOver({ steps, lines }: OutputSlice, plan: Plan): boolean {
  if (!steps.some((step) => printsAnything(step) && outputKindOf(step).kind !== "words")) return false;
  const texts = lines.slice(0, MAX_TRIED).flatMap(({ text, isProse }) => (isProse ? [] : text.slice(0, 2000)));
  const builder = new CaptureBuilder(plan);
  const trial = new ParseContext(builder);
  for (const text of texts) [...EXACT_LINES, knownLabel].some((read) => read(text, trial));
  for (const { record } of [...factsIn(texts).values()].flat()) record(builder);
  const readable = readableFrom(steps) ?? [];
  return Object.keys(builder.toSources()).some((id) => !readable.includes(id as SourceId));
}
