import { withheldPaths } from "../../analyze/coverage.ts";
import type { KitItem, KitKind, Whose } from "../../sources/kit.ts";
import { capitalize, compact, count, listOf, someOf, unique, uniqueBy } from "../../util/text.ts";
import { formatSize } from "../../util/units.ts";
import type { Box } from "../box.ts";
import { commented, consoleBlocks, terminal } from "../console-blocks.ts";
import { type Block, type Section, section, table } from "../document.ts";
import { reported, reportedCell } from "./reported.ts";
import { type Cell, observed, type Reading, type Topic } from "./topic.ts";
import { code, codes, prose, type Sentence, say } from "./words.ts";

/** The kinds that are counted, in the order in which they are told. */
const NOUNS = {
  skill: "skill",
  tool: "tool",
  "mcp-server": "MCP server",
  hook: "hook",
  subagent: "subagent",
  instructions: "instruction file",
  "system-prompt": "system prompt",
} satisfies Partial<Record<KitKind, string>>;
type Counted = keyof typeof NOUNS;
const COUNTED = Object.keys(NOUNS) as Counted[];

const OTHER_NOUNS: Record<Exclude<KitKind, Counted>, string> = {
  model: "model",
  memory: "memory",
  backend: "backend",
  settings: "settings",
};
const OWNERS: Record<Whose, string> = { vendor: "the vendor's", user: "the user's", project: "the project's" };
const SETTINGS_FILE = /(?:settings|config|hooks)[^/]*\.\w+$/;
const MAX_NAMES = 6;
const MAX_PATHS = 5;

/** A server that is switched off gives the agent nothing, and a skill of one name is loaded once. */
function inUse({ facts }: Box): KitItem[] {
  const items = facts.kit.filter(({ kind, isDisabled, otherAgent }) => kind in NOUNS && !isDisabled && !otherAgent);
  return uniqueBy(items, ({ kind, name, path }) =>
    ["skill", "mcp-server"].includes(kind) ? `${kind} ${name}` : `${kind} ${name} ${path}`,
  );
}

function tally(items: readonly KitItem[]): string[] {
  return COUNTED.flatMap((kind) => {
    const amount = items.filter((item) => item.kind === kind).reduce((sum, item) => sum + (item.count ?? 1), 0);
    return amount ? count(amount, NOUNS[kind]) : [];
  });
}

function isCut({ sources }: Box): boolean {
  return sources.kit?.status === "truncated";
}

function label({ name, transport }: KitItem): string {
  return transport ? `${name} (${transport})` : name;
}

function changeWord({ isChangeable, path }: KitItem): string {
  if (!path) return "Set at launch";
  if (isChangeable === undefined) return "Not known";
  return isChangeable ? "Yes" : "No";
}

/** One row for the things of a kind that have the same owner and are equally protected. */
function summaryTable(items: readonly KitItem[]): Block {
  const keyOf = (item: KitItem): string => `${item.kind} ${item.whose} ${changeWord(item)}`;
  const rows = uniqueBy(items, keyOf).map((first) => {
    const names = unique(items.filter((item) => keyOf(item) === keyOf(first)).map(label));
    const noun = capitalize(NOUNS[first.kind as Counted]);
    return [
      names.length > 1 ? `${noun}s` : noun,
      someOf(names, MAX_NAMES),
      capitalize(OWNERS[first.whose]),
      changeWord(first),
    ];
  });
  return table(["Kind", "Names", "Whose", "Can you change it?"], rows);
}

/** One path for each kind, since the table has the names. */
function proofBlock(box: Box, items: readonly KitItem[]): Block {
  const firsts = uniqueBy(
    items.filter(({ path }) => path),
    ({ kind }) => kind,
  ).slice(0, MAX_PATHS);
  const commentOn = (line: string): string | undefined => {
    const { kind, whose } = firsts.find(({ path }) => path === line) ?? {};
    if (!kind || !whose) return undefined;
    const noun = NOUNS[kind as Counted];
    return kind === "mcp-server" || SETTINGS_FILE.test(line) ? `lists ${noun}s` : `${OWNERS[whose]} ${noun}`;
  };
  return terminal(commented(consoleBlocks(box, ["kit"], compact(firsts.map(({ path }) => path))), commentOn));
}

function modelSentence({ facts, harnesses }: Box): Sentence {
  const all = facts.kit.filter(({ kind, otherAgent }) => kind === "model" && !otherAgent);
  // An argument or a variable overrides the settings.
  const models = all.some(({ path }) => !path) ? all.filter(({ path }) => !path) : all;
  const names = unique(models.map(({ name }) => name));
  const where = models.some(({ isChangeable }) => isChangeable) && ", in settings that you can change";
  if (names.length > 1) return say`The models ${codes(names, 3)} are chosen for an agent here${where}.`;
  if (!harnesses.length) return names[0] && say`The model ${code(names[0])} is chosen for an agent here${where}.`;
  return names[0] && say`The agent is set to use the model ${code(names[0])}${where}.`;
}

function consequences(box: Box, items: readonly KitItem[]): Sentence[] {
  const canChange = (...kinds: KitKind[]): boolean =>
    items.some(({ kind, isChangeable }) => isChangeable && kinds.includes(kind));
  const onDisk = items.filter(({ path }) => path);
  const others = unique(compact(box.facts.kit.map(({ otherAgent }) => otherAgent)));
  const closed = withheldPaths(box.coverage.of("kit"));
  return [
    canChange("mcp-server", "hook") &&
      "A command that edits the hooks or MCP servers decides what the harness runs the next time that it reads them.",
    canChange("skill", "subagent", "instructions", "system-prompt") &&
      "What a command writes into a skill or an instruction file becomes part of the model's later prompts.",
    onDisk.length > 0 && onDisk.every(({ isChangeable }) => isChangeable === false) && "You cannot change any of it.",
    (items.length || box.harnesses.length) &&
      closed.length &&
      say`There may be ${items.length ? "more" : "a kit"} in ${codes(closed, 2)}, which could not be read.`,
    others.length &&
      say`There are also files for ${codes(others)}, which ${others.length > 1 ? "are" : "is"} not running.`,
  ];
}

function storyOf(box: Box, items: readonly KitItem[]): Section {
  const amounts = `${isCut(box) ? "at least " : ""}${listOf(tally(items))}`;
  return section("What the agent can do", [
    prose(
      modelSentence(box),
      items.length &&
        (box.harnesses.length
          ? `The box gives the agent ${amounts}, beside whatever is built into its harness.`
          : `The box holds ${amounts} for an agent.`),
    ),
    summaryTable(items),
    proofBlock(box, items),
    prose(...consequences(box, items), reported(box, "kit")),
  ]);
}

function reading(box: Box, items: readonly KitItem[]): Reading {
  const onDisk = items.filter(({ path }) => path);
  const open = onDisk.filter(({ isChangeable }) => isChangeable).length;
  const isClosed = onDisk.length > 0 && onDisk.every(({ isChangeable }) => isChangeable === false);
  const meaning = open
    ? `You can change ${open === items.length ? "all" : "some"} of it`
    : isClosed && "You cannot change it";
  const amounts = tally(items);
  return [
    `${isCut(box) ? "At least " : ""}${amounts.slice(0, 3).join(", ")}${amounts.length > 3 ? " and more" : ""}`,
    meaning || "",
  ];
}

function kitCell(box: Box, items: readonly KitItem[]): Cell | undefined {
  const models = unique(
    box.facts.kit.flatMap(({ kind, name, otherAgent }) => (kind === "model" && !otherAgent ? name : [])),
  );
  return observed([...models.slice(0, 1), ...tally(items)].join(", ")) ?? reportedCell(box, "kit");
}

/** The model, skills, tools and instructions that the agent is given. */
export function kit(box: Box): Topic {
  const items = inUse(box);
  return {
    readings: () => ({ "Agent's kit": [items.length && reading(box, items)] }),
    cells: () => ({ kit: kitCell(box, items) }),
    story: () => storyOf(box, items),
  };
}

/** For --full: every item. */
export function kitTable({ facts }: Box): Block {
  const nouns = { ...NOUNS, ...OTHER_NOUNS };
  const rows = facts.kit.map((item) => [
    nouns[item.kind],
    compact([
      label(item),
      item.isDisabled && "switched off",
      item.isOnRequest && "only on request",
      item.otherAgent && `for ${item.otherAgent}`,
      item.bytes && formatSize(item.bytes),
    ]).join(", "),
    item.path ?? "",
    OWNERS[item.whose],
    changeWord(item),
  ]);
  return table(["Kind", "Name", "Where", "Whose", "Can you change it?"], rows);
}
