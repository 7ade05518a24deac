import { Coverage } from "../analyze/coverage.ts";
import type { SourceId } from "../catalogue/probes.ts";
import { hasContent } from "../model/capture.ts";
import { Sources } from "../model/records.ts";
import { ancestorsOf } from "../process/tree.ts";
import type { Facts } from "../sources/facts.ts";
import { describeProcess, type Process } from "../sources/processes.ts";
import { listenerName, type Socket } from "../sources/sockets.ts";
import { unique, uniqueBy } from "../util/text.ts";
import type { Actor, Finding, Report } from "./types.ts";

const MAX_RESIDENTS = 3;

/** A report before its summary and rows are written, since those are made from it. */
export type UnwordedReport = Omit<Report, "summary" | "rows">;

/** An operator's control agent or a harness. */
export interface Resident extends Actor {
  role: "operator" | "harness";
  /** Its name, with its PID if another resident has the same name. */
  title: string;
  process?: Process;
  /** False for an operator's helper, which has no port, and either another operator started it or it serves a Unix socket. */
  isControlAgent?: boolean;
  /** It is only an unusual PID 1, which could as well be the program that the box exists to run. */
  isOnlyInit?: boolean;
  /** The port on which commands can reach it. A Unix socket does not count, since it leads nowhere outside. */
  channel?: Socket;
}

/** The claims that the headline, the tables, the diagram and the story all word, so that they cannot disagree. */
export interface Box extends UnwordedReport {
  operators: Resident[];
  harnesses: Resident[];
  /** The names of the programs that can call a model and are no harness, and of those that could be one. */
  callers: { only: string[]; unclear: string[] };
  /** The findings worth a reader's attention, worst first. */
  concerns: Finding[];
  /** Ask `coverage.isComplete` before saying that something is absent. */
  coverage: Coverage;
}

/** Whether the source has details that were invented for a reconstruction. A note on the source marks that. */
export function isFilledIn({ origin, sources }: Pick<Report, "origin" | "sources">, id: string | undefined): boolean {
  const source = sources[id ?? ""];
  return origin === "reconstruction" && source?.note !== undefined && hasContent(source);
}

export function wasSeen({ sources }: Box, id: SourceId): boolean {
  return ["ok", "truncated", "absent"].includes(sources[id]?.status ?? "");
}

export function isVm({ verdict }: Box): boolean {
  return !["none", "unknown"].includes(verdict.vmm.id);
}

export function residentsOf({ operators, harnesses }: Box): Resident[] {
  return [...operators, ...harnesses];
}

function toResident(actor: Actor, role: Resident["role"], { processes, sockets }: Facts): Resident {
  const { pid, name, listeners } = actor;
  const process = processes.list.find((each) => each.pid === pid && each.label === name);
  const ports = sockets.filter((socket) => socket.protocol !== "unix" && listeners.includes(listenerName(socket)));
  return { ...actor, role, title: name, process, channel: ports.find(({ pids }) => pids.includes(pid ?? 0)) };
}

/** Processes of one program count once, unless the tenant can change one's file and not another's. */
function harnessesOf({ roles, facts }: UnwordedReport): Resident[] {
  const kinds = uniqueBy(roles.harnesses, ({ name, programSeal }) => `${name} ${programSeal}`);
  const bySeal = uniqueBy(kinds, ({ programSeal }) => programSeal);
  const chosen = [...new Set([...bySeal, ...kinds])].slice(0, Math.max(MAX_RESIDENTS, bySeal.length));
  return chosen.map((actor) => {
    const hasNamesake = chosen.some((other) => other !== actor && other.name === actor.name);
    const title = hasNamesake ? describeProcess({ label: actor.name, pid: actor.pid }) : actor.name;
    return { ...toResident(actor, "harness", facts), title };
  });
}

/** Leaves out the scan itself, and a harness that takes commands too. */
function operatorsOf({ roles: { operators, harnesses }, facts }: UnwordedReport): Resident[] {
  const harnessNames = new Set(harnesses.map(({ name }) => name));
  const others = operators.filter(
    ({ pid, name }) => (pid === undefined || pid !== facts.processes.selfPid) && !harnessNames.has(name),
  );
  const residents = uniqueBy(others, ({ name }) => name).map((actor) => toResident(actor, "operator", facts));
  const byPid = new Map(facts.processes.list.map((process) => [process.pid, process]));
  const isHelper = ({ channel, process, listeners }: Resident): boolean => {
    if (channel || residents.length < 2 || process?.pid === 1 || process?.ppid === 0) return false;
    const above = ancestorsOf(process, byPid);
    return listeners.length > 0 || residents.some((other) => other.process && above.includes(other.process));
  };
  return residents
    .map((each) => ({
      ...each,
      isControlAgent: !isHelper(each) || residents.every(isHelper),
      isOnlyInit: each.pid === 1 && !each.channel && !each.platform,
    }))
    .sort((a, b) => Number(b.isControlAgent) - Number(a.isControlAgent))
    .slice(0, MAX_RESIDENTS);
}

/** A name is given once, and never if it is a harness's too. */
function callersOf({ roles: { modelCallers, harnesses } }: UnwordedReport): Box["callers"] {
  const others = modelCallers.filter(({ name }) => !harnesses.some((harness) => harness.name === name));
  const unclear = unique(others.filter(({ mayBeHarness }) => mayBeHarness).map(({ name }) => name));
  return { unclear, only: unique(others.map(({ name }) => name)).filter((name) => !unclear.includes(name)) };
}

export function boxOf(report: UnwordedReport): Box {
  const isInvented = ({ evidence }: Finding): boolean => evidence.some(({ source }) => isFilledIn(report, source));
  return {
    ...report,
    operators: operatorsOf(report),
    harnesses: harnessesOf(report),
    callers: callersOf(report),
    concerns: report.findings.filter((finding) => finding.severity !== "info" && !isInvented(finding)),
    coverage: new Coverage(new Sources(report.sources), report.facts, report.origin),
  };
}
