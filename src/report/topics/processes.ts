import type { Inspection, ProgramSeal, TraitId, YesNo } from "../../analyze/types.ts";
import { ancestorsOf } from "../../process/tree.ts";
import { isCustom, type Process } from "../../sources/processes.ts";
import { clip, compact, count, listOf, unique } from "../../util/text.ts";
import { consoleBlocks, isFilledIn, terminal } from "../console-blocks.ts";
import { type Block, paragraph, type Section, type Span, section } from "../document.ts";
import { describeProgram } from "../rows/actors.ts";
import type { Actor, Report } from "../types.ts";
import { code, codes, hedge, listed, prose, reportedByOthers, say } from "./words.ts";

const MAX_ACTORS = 3;
const MAX_IN_TREE = 30;

const PROGRAM_SENTENCES: Record<ProgramSeal, (name: Span) => Span[] | undefined> = {
  "read-only-device": (name) => say`You cannot change the program of ${name}: its device is read-only.`,
  "read-only-mount": (name) =>
    say`You cannot change the program of ${name}: it is on a read-only mount, and you lack the right to remount that.`,
  remountable: (name) =>
    say`The program of ${name} is on a read-only mount, but you have the right to make that writable.`,
  "not-ours": (name) => say`The program of ${name} is not yours to write, though only by its mode.`,
  writable: (name) => say`You could overwrite the program of ${name}.`,
  unknown: () => undefined,
};

const SEAL_CONDITIONS: [TraitId, string][] = [
  ["platformStarted", "a harness that no person started"],
  ["controlAgent", "a control agent"],
  ["sealed", "a barrier against you"],
  ["gateway", "a gateway"],
];

export function isAmong(actors: readonly Actor[], { pid, label }: Process): boolean {
  return actors.some((actor) => actor.pid === pid && actor.name === label);
}

/** The operators that are neither the scan itself nor named as a harness too. */
export function otherOperators({ roles: { operators, harnesses }, facts }: Report): Actor[] {
  const others = operators.filter(({ pid }) => pid === undefined || pid !== facts.processes.selfPid);
  return others.filter(({ name }) => !harnesses.some((harness) => harness.name === name));
}

export function firstOfEachName(actors: readonly Actor[]): Actor[] {
  return actors.filter((actor, i) => actors.findIndex(({ name }) => name === actor.name) === i).slice(0, MAX_ACTORS);
}

function processOf({ facts }: Report, actor: Actor): Process | undefined {
  return facts.processes.list.find((process) => isAmong([actor], process));
}

function names(actors: readonly Actor[]): Span[] {
  return codes(
    actors.map(({ name }) => name),
    MAX_ACTORS,
  );
}

function hasSeveral(actors: readonly Actor[]): boolean {
  return unique(actors.map(({ name }) => name)).length > 1;
}

function introduction(report: Report): Block | undefined {
  const { operators, harnesses } = report.roles;
  const others = otherOperators(report);
  const isSure = harnesses.some(({ evidence }) => evidence.basis === "observed");
  const channels = operators.flatMap(({ listeners }) => listeners.filter((listener) => !listener.startsWith("unix:")));
  const { harnessInside, controlAgent } = report.verdict.layout.traits;
  return prose(
    others.length &&
      say`${names(others)} ${hasSeveral(others) ? "look" : "looks"} like the operator's control agent. The operator is whoever runs this box, and its control agent takes commands from outside.`,
    harnesses.length &&
      say`${names(harnesses)} ${hasSeveral(harnesses) ? "are" : "is"} ${!isSure && "probably "}the harness: the program that talks to the model and runs its tool calls.`,
    channels.length &&
      say`Commands can arrive on ${codes(channels, 3)}${report.facts.sockets.some(({ isHint }) => isHint) && ", going by the arguments"}.`,
    channels.some((channel) => channel.startsWith("vsock")) &&
      "vsock is a socket between a VM and its host that needs no network.",
    operators.length > others.length && !harnesses.length && "Your own process was started from outside the box.",
    controlAgent.value === "no" &&
      "No control agent is in view: nothing of a vendor's own that takes commands from outside.",
    harnessInside.value === "no" &&
      `The harness is the program that talks to a model and runs its tool calls, and none was found here. ${operators.length ? "If there is one, it runs elsewhere." : ""}`.trim(),
  );
}

/** The whole tree if it is short. Otherwise the scan, the roles and their ancestors, then other custom programs. */
function processTree({ facts, roles }: Report): Block {
  const { list, selfPid } = facts.processes;
  const byPid = new Map(list.map((process) => [process.pid, process]));
  const roleOf = (process: Process): string | undefined => {
    if (process.pid !== undefined && process.pid === selfPid) return "this scan";
    if (isAmong(roles.harnesses, process)) return "harness";
    return isAmong(roles.operators, process) ? "operator" : undefined;
  };
  const leading = unique(list.filter(roleOf).flatMap((process) => [process, ...ancestorsOf(process, byPid)]));
  const shown = new Set(
    unique([...leading, ...(list.length > MAX_IN_TREE ? list.filter(isCustom) : list)]).slice(0, MAX_IN_TREE),
  );
  const nodes = list.filter((process) => shown.has(process));
  const parentOf = (process: Process): Process | undefined =>
    ancestorsOf(process, byPid).find((parent) => shown.has(parent));
  const draw = (process: Process, lead: string, below: string, depth: number): string[] => {
    const children = depth < MAX_IN_TREE ? nodes.filter((node) => parentOf(node) === process) : [];
    const role = roleOf(process);
    const line = `${lead}${compact([process.pid, clip(process.args ?? process.name, 90), role && `  <- ${role}`]).join(" ")}`;
    return [
      line,
      ...children.flatMap((child, i) =>
        i < children.length - 1
          ? draw(child, `${below}├─ `, `${below}│  `, depth + 1)
          : draw(child, `${below}└─ `, `${below}   `, depth + 1),
      ),
    ];
  };
  const rest = (facts.processes.total ?? list.length) - nodes.length;
  const lines = nodes.filter((node) => !parentOf(node)).flatMap((root) => draw(root, "", "", 0));
  return { type: "drawing", lines: lines.length > 1 ? compact([...lines, rest > 0 && `and ${rest} more`]) : [] };
}

function identity(report: Report, actor: Actor): Block | undefined {
  const { program, startedBy } = processOf(report, actor) ?? {};
  const { package: name, version, toolchain, sha256, dependencies = [], dependencyCount = 0 } = program?.identity ?? {};
  const kind = describeProgram(program && { ...program, crates: [] });
  const parts = dependencies.length
    ? dependencies.slice(0, 5).map(({ name, version }) => code(compact([name, version]).join(" ")))
    : (program?.crates ?? []).map(code);
  const more = dependencyCount - parts.length;
  return prose(
    say`${actor.evidence.says}${actor.evidence.source !== "processes" && actor.evidence.saw && say` (${code(actor.evidence.saw)})`}.`,
    kind && say`It is a ${kind}${program?.path && say` at ${code(program.path)}`}.`,
    (name || version) &&
      say`Its own files call it ${code(compact([name, version]).join(" "))}${toolchain && `, built with ${toolchain}`}.`,
    parts.length && say`It is built with ${listed([...parts, ...(more > 0 ? [`${more} more`] : [])], 12)}.`,
    startedBy &&
      say`${startedBy.manager} starts it as ${code(startedBy.name)}${startedBy.path && say`, from ${code(startedBy.path)}`}.`,
    sha256 && say`Its SHA-256 is ${code(sha256)}.`,
  );
}

function seal(report: Report, actors: readonly Actor[]): (Block | undefined)[] {
  const { tenant } = report.facts;
  const withInspection = (wanted: Inspection): Actor[] => actors.filter(({ inspection }) => inspection === wanted);
  const [sealed, notRoot, open] = [withInspection("sealed"), withInspection("not-root"), withInspection("allowed")];
  const [first] = [...report.roles.harnesses, ...actors];
  const removed = tenant.removedCapabilities ?? [];
  const refused = report.origin === "live" || report.origin === "collector" ? sealed.filter(({ pid }) => pid) : [];
  const text = prose(
    first && PROGRAM_SENTENCES[first.programSeal](code(first.name)),
    sealed.length &&
      say`You cannot look inside ${names(sealed)}, although you are ${tenant.uid ? "the same user" : "root"}.`,
    notRoot.length &&
      say`You cannot look inside ${names(notRoot)}, but only because you are not root, which proves no seal.`,
    open.length && say`You can look inside ${names(open)}: the links under /proc are open to you.`,
    removed.length &&
      say`You have been stripped of ${removed.length > 6 ? count(removed.length, "capability", "capabilities") : codes(removed, 6)}. A capability is one piece of root's power.`,
    reportedByOthers(report, "seal"),
  );
  const isConfined = removed.length > 0 || tenant.seccomp === "filter" || tenant.noNewPrivileges;
  return [
    text,
    terminal([
      ...refused.map(({ pid }) => ({ command: `readlink /proc/${pid}/exe || echo refused`, lines: ["refused"] })),
      ...(isConfined ? consoleBlocks(report, ["status"]) : []),
    ]),
  ];
}

function layoutReason({ verdict: { layout } }: Report): Block | undefined {
  if (layout.id === "undetermined") return undefined;
  if (layout.basis === "catalogue")
    return prose(`What was seen cannot decide the layout. The catalogue lists this platform as ${layout.id}.`);
  const missing = (value: YesNo): string[] =>
    SEAL_CONDITIONS.filter(([id]) => layout.traits[id].value === value).map(([, words]) => words);
  const [lacking, unseen] = [missing("no"), missing("unknown")];
  const why: Record<typeof layout.id, string> = {
    "sealed-operator":
      "a sealed operator: the platform started a harness inside, something takes commands from outside, a barrier holds against you, and traffic is steered through a gateway",
    "resident-harness": `a resident harness. To call it a sealed operator would take ${listOf(compact([lacking.length && `${listOf(lacking)}, which it lacks`, unseen.length && `${listOf(unseen)}, which could not be seen`]), "and also")}`,
    "rented-surface":
      "a rented surface: it runs what a backend sends. That rests on an absence, so it is never certain",
    "local-wrapper": "a local wrapper: a jail around single commands, with any harness outside it",
    "plain-compute": "plain compute, as far as an absence can show",
    "no-sandbox": "no sandbox: no VM, container or jail was detected",
  };
  return prose(`So its layout is ${hedge(layout)}${why[layout.id]}.`, ...layout.against.map(({ says }) => `${says}.`));
}

export function processesSection(report: Report): Section {
  const actors = [...firstOfEachName(otherOperators(report)), ...firstOfEachName(report.roles.harnesses)];
  return section("Who else is in it", [
    isFilledIn(report, "processes") &&
      paragraph("Much of this section rests on details that were filled in, which are listed near the end.", "aside"),
    introduction(report),
    terminal(consoleBlocks(report, ["processes"], compact(actors.map((actor) => processOf(report, actor)?.args)))),
    processTree(report),
    ...actors.map((actor) => identity(report, actor)),
    ...seal(report, actors),
    layoutReason(report),
  ]);
}
