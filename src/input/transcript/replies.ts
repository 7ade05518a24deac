import type { Plan } from "../../catalogue/plan.ts";
import { isSafeName, redactPath } from "../../redact/values.ts";
import { isUnder, unique } from "../../util/text.ts";
import { printsAnything } from "./attribution.ts";
import { filesIn, readsFiles, type Step } from "./commands.ts";
import { outputKindOf } from "./known-commands.ts";
import { commandReplies, fileReply } from "./known-forms.ts";
import type { OutputLine } from "./lines.ts";
import { lsReply } from "./ls.ts";
import type { Reply } from "./parse-context.ts";
import { WORD_PRINTERS } from "./programs.ts";

// Output that means nothing without its command. Each reply takes the lines that could be its own.

const MAX_FILES = 32;

function isListing({ program }: Step): boolean {
  return program === "ls" || program === "ll";
}

function printsWords({ program, args }: Step): boolean {
  return WORD_PRINTERS.includes(program) || (program === "echo" && /^\S*\$\S*$/.test(args.join(" ")));
}

function repliesOf(step: Step, following: Step | undefined): Reply[] {
  if (step.isRewritten || step.isRedirected) return [];
  if (isListing(step)) return [lsReply(step)];
  const replies = commandReplies(step, following);
  const isCounting = step.program.endsWith("grep") && step.args.some((arg) => /^-\w*[cqlL]/.test(arg));
  if (replies.length || isCounting || !readsFiles(step)) return replies;
  return filesIn(step).slice(0, MAX_FILES).flatMap(fileReply);
}

/** A line with no shape of its own is used only where one kind of command could have printed it. */
export function repliesFor(steps: readonly Step[]): Reply[] {
  if (steps.some(printsAnything)) return [];
  const perStep = steps.map((step, i) => ({ step, replies: repliesOf(step, steps[i + 1]) }));
  const ambiguous = perStep.filter(
    ({ step, replies }) => replies.some(({ isShaped }) => !isShaped) || printsWords(step),
  );
  // Listings of several folders cannot be told apart either, but each path that `ls -d` prints stands for itself.
  const kinds = unique(
    ambiguous.map(({ step }, i) =>
      isListing(step) && !step.args.some((arg) => /^-\w*d/.test(arg)) ? i : outputKindOf(step).sources.join(),
    ),
  );
  return perStep.flatMap(({ replies }) => replies.filter(({ isShaped }) => isShaped || kinds.length < 2));
}

/** Whether the output starts with one word, and not with a remark, an error or a key that was pressed. */
function startsWithWord([first]: OutputLine[]): boolean {
  return first !== undefined && !first.isProse && !first.isElision && /^[^\s([<^]\S*$/.test(first.text);
}

/** The variable that a lone `echo` or `printenv` must have found, since it printed something. Its value is not kept. */
export function provenVariable([step, other]: readonly Step[], lines: OutputLine[]): string | undefined {
  if (!step || other || step.isFiltered || !startsWithWord(lines)) return undefined;
  const typed = [step.program, ...step.args].join(" ");
  const name = /^(?:printenv |echo \$\{?)([A-Z][A-Z0-9]*_[A-Z0-9_]+)\}?$/.exec(typed)?.[1];
  return name && isSafeName(name) ? name : undefined;
}

/** The catalogued file that a lone `cat` must have found, since it printed something. What it printed is not kept. */
export function provenMarkers([step, other]: readonly Step[], lines: OutputLine[], plan: Plan): string[] {
  const [path, otherPath] =
    step && !other && ["cat", "head", "tail"].includes(step.program) && !step.isRewritten ? filesIn(step) : [];
  if (!path || otherPath || !startsWithWord(lines)) return [];
  return plan.markers.filter((marker) => isUnder(path, marker)).map(redactPath);
}
