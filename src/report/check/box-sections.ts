import { capitalize, compact, count, listOf, someOf, unique } from "../../util/text.ts";
import { type Block, paragraph, type Section, section, type Text } from "../document.ts";
import { detailAfterSubject } from "./results.ts";
import type { CheckedBox, WordedResult } from "./types.ts";

type Judged = Exclude<CheckedBox, { status: "error" }>;

const STATUS_WORDS = {
  holds: "holds",
  violated: "VIOLATED",
  unknown: "could not tell",
  waived: "waived",
  error: "could not be read",
};
const MAX_LINES_PER_GROUP = 12;
const SEVERITY_ORDER = ["high", "medium", undefined, "low", "info"];

/** The results that have the same heading and remedy, worst first. */
function groupsOf(results: readonly WordedResult[]): WordedResult[][] {
  const groups = new Map<string, WordedResult[]>();
  const rank = ({ severity }: WordedResult): number => SEVERITY_ORDER.indexOf(severity);
  for (const result of [...results].sort((a, b) => rank(a) - rank(b))) {
    const key = [result.expectation, result.title, result.severity].join();
    if (!groups.get(key)?.push(result)) groups.set(key, [result]);
  }
  return [...groups.values()];
}

function lineOf(result: WordedResult): Text {
  const { title, subject, expected, finding, expectation } = result;
  const name = title || expectation === "baseline" ? subject : expected;
  const explained = expectation === "baseline" && finding ? `; see the finding ${finding}` : "";
  const detail = detailAfterSubject(result) + explained;
  return name ? [{ code: name }, `: ${detail}`] : capitalize(detail);
}

function groupBlocks(group: readonly WordedResult[]): Block[] {
  const { status, expectation, title, severity, remedy } = group[0] as WordedResult;
  const lead = capitalize(STATUS_WORDS[status]);
  const heading = title ? `${lead}${severity ? ` (${severity})` : ""}: ${title}.` : `${lead}: ${expectation}`;
  const more = group.length - MAX_LINES_PER_GROUP;
  const items = compact([
    ...group.slice(0, MAX_LINES_PER_GROUP).map(lineOf),
    more > 0 && `There are ${more} more, which --format json lists.`,
    status !== "waived" && remedy && `Remedy: ${remedy}`,
  ]);
  return [paragraph(heading, status === "violated" ? "warning" : "claim"), { type: "list", items }];
}

function verdictOf({ input, status, results }: Judged): string {
  const failures = results.filter((result) => result.status === "violated").length;
  if (status === "violated") return `${input} fails the check in ${count(failures, "way")}.`;
  return status === "holds"
    ? `${input} passes the check.`
    : `Nothing is violated in ${input}, but not everything could be told.`;
}

/** What needs no attention, a line for each kind. */
function restBlocks({ results, notChecked }: Judged): (Block | 0)[] {
  const holding = results.filter(({ status, expectation }) => status === "holds" && expectation !== "waivers");
  const others = new Set(
    results.flatMap(({ status, expectation }) => (status === "holds" || status === "waived" ? [] : expectation)),
  );
  const keys = unique(
    holding.map(({ expectation }) => (others.has(expectation) ? `the rest of ${expectation}` : expectation)),
  );
  const waived = results
    .filter(({ status }) => status === "waived")
    .map(({ subject, expected }) => subject ?? expected);
  const unused = results.filter(({ expectation }) => expectation === "waivers");
  return [
    keys.length && paragraph(`What holds: ${listOf(keys)}.`),
    waived.length && paragraph(`Waived: ${someOf(unique(waived), MAX_LINES_PER_GROUP)}.`),
    { type: "list", items: unused.map(({ expected, detail }): Text => [{ code: expected }, `: ${detail}`]) },
    notChecked.length && paragraph("Not checked:", "aside"),
    { type: "list", items: notChecked },
  ];
}

/** What failed comes first. In a fleet, only what needs attention is shown. */
export function boxSections(box: CheckedBox, isFleet: boolean): Section[] {
  const title = `${box.input}: ${STATUS_WORDS[box.status]}`;
  if (box.status === "error") return [section(title, [paragraph(box.message)])];
  if (isFleet && box.status === "holds") return [];
  const problems = (["violated", "unknown"] as const)
    .flatMap((wanted) => groupsOf(box.results.filter(({ status }) => status === wanted)))
    .flatMap(groupBlocks);
  if (isFleet) return [section(title, problems)];
  return [section(undefined, [paragraph(verdictOf(box), "claim"), ...problems, ...restBlocks(box)])];
}
