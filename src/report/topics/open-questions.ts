import { compact, count, someOf, unique } from "../../util/text.ts";
import { type Block, paragraph, type Section, section } from "../document.ts";
import type { RowId } from "../rows/rows.ts";
import type { Report } from "../types.ts";
import { code, say } from "./words.ts";

const SCAN = "guestscope";

/** For each row that could not be filled: the question, and the command that would settle it. */
const QUESTIONS: Partial<Record<RowId, [question: string, command: string]>> = {
  isolation: ["What the box runs on", SCAN],
  fleet: [
    "Whose box it is. No catalogued platform fits, and you could add this one",
    "guestscope report CAPTURE --draft-signature",
  ],
  operator: ["Whether anything takes commands from outside", SCAN],
  harness: ["Whether a harness runs inside", SCAN],
  disks: ["Which disks there are", "lsblk"],
  boot: ["How long it took to start", "dmesg"],
  lifecycle: ["Whether a later session is this boot, a restore or a new box", "guestscope diff EARLIER LATER"],
  durable: ["Which disks outlive a boot", "guestscope diff EARLIER LATER"],
  memory: ["Whether an agent keeps notes here", SCAN],
  credentials: ["Which credentials lie here", SCAN],
};

/** What to run for a row that a scan has already left open. */
function betterScan({ facts, origin }: Report, row: string): string {
  if (facts.tenant.uid) return "sudo guestscope";
  const didSearchTimeOut = facts.processes.list.some(({ program }) => program?.status === "timeout");
  if (row === "harness" && didSearchTimeOut) return "guestscope --search-seconds 120";
  return origin === "collector" ? SCAN : "guestscope --full";
}

/** The questions that the capture leaves open, grouped by the command that would answer them. */
function openQuestions(report: Report): [question: string, command: string][] {
  const { rows, facts, gaps, origin, verdict } = report;
  const wasScanned = origin === "live" || origin === "collector";
  const unfilled = rows.flatMap(({ id, basis }) => {
    const [question, command] = (basis === "unobservable" && QUESTIONS[id as RowId]) || [];
    if (!question || !command) return [];
    const why = id === "harness" && wasScanned ? `. ${verdict.layout.traits.harnessInside.evidence[0]?.says}` : "";
    return [[question + why, command === SCAN && wasScanned ? betterScan(report, id) : command] as [string, string]];
  });
  const all = compact<[string, string]>([
    ...unfilled,
    !facts.egress.policy && ["What the box can reach", "guestscope --egress"],
    facts.credentialFiles.some(({ isReadable, lifetime }) => isReadable && !lifetime) && [
      "How long the credentials last",
      "guestscope --inspect-credentials",
    ],
    gaps.rootWouldAdd.length && [`What only root can see: ${gaps.rootWouldAdd.join("; ")}`, "sudo guestscope"],
  ]);
  return unique(all.map(([, command]) => command)).map((command) => [
    all.flatMap(([question, itsCommand]) => (itsCommand === command ? question : [])).join(". "),
    command,
  ]);
}

export function nextCommandBlocks({ gaps, unreadLines = [] }: Report): (Block | 0)[] {
  const ranges = unreadLines.map(([from, to]) => (from === to ? `${from}` : `${from}-${to}`));
  const total = unreadLines.reduce((sum, [from, to]) => sum + to - from + 1, 0);
  return [
    total && paragraph(`${count(total, "line")} not understood: ${someOf(ranges, 12)}`, "aside"),
    gaps.nextCommands.length && paragraph("Added to the transcript, these would settle more:"),
    gaps.nextCommands.length && { type: "commands", commands: gaps.nextCommands },
  ];
}

export function openSection(report: Report): Section {
  return section("What is still open", [
    {
      type: "list",
      items: openQuestions(report).map(
        ([question, command]) =>
          say`${question}. ${command === SCAN && "A scan in the box with "}${code(command)} would ${command.includes("--draft") ? "start its entry, from a scan's capture" : "tell"}.`,
      ),
    },
    ...nextCommandBlocks(report),
  ]);
}
