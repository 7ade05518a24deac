import { probes } from "../../catalogue/generated/probes.ts";
import { effectiveId, findValue } from "../../formats/proc-status.ts";
import { CUT } from "../../model/outcome.ts";
import type { ArgumentCheck } from "../../redact/public-values.ts";
import { redactPath } from "../../redact/values.ts";
import { redactCommand, redactProcessName } from "../../redact/words.ts";
import { PROCESS, SUMMARY } from "../../sources/processes.ts";
import { splitWords, unique } from "../../util/text.ts";
import type { Files } from "../files.ts";
import type { ChosenProcess } from "../programs/process-table.ts";
import { readProcessTable } from "../programs/process-table.ts";
import type { Lines, ReadContext } from "../read-context.ts";
import { listeningPorts } from "./sockets.ts";

const MAX_DESCRIPTORS = 256;
const LINKS = ["exe", "root", "ns/pid"];

function socketInodes(pid: number, files: Files): string | undefined {
  const descriptors = files.list(`/proc/${pid}/fd`).value?.map(Number);
  const links = descriptors
    ?.sort((a, b) => a - b)
    .slice(0, MAX_DESCRIPTORS)
    .map((descriptor) => files.link(`/proc/${pid}/fd/${descriptor}`));
  if (!links || links.some(({ status }) => status === "denied")) return undefined;
  const inodes = links.flatMap(({ value }) => /^socket:\[(\d+)\]$/.exec(value ?? "")?.[1] ?? []);
  return unique(inodes).slice(0, probes.collection.limits.socketsPerProcess).join(",");
}

function describe(
  { pid, ppid, name, tty, start, argv, isArgvCut }: ChosenProcess,
  isSelf: boolean,
  context: ReadContext,
  check: ArgumentCheck,
): string {
  const {
    isLive,
    settings: { plan },
  } = context;
  const files = context.files.ignoring("any", "the record says which of a process's links are closed");
  const base = { pid, ppid, name: redactProcessName(name), tty, start };
  if (isSelf) {
    const cwd = files.link("/proc/self/cwd").value;
    return PROCESS.format({ ...base, cwd: cwd && redactPath(cwd) });
  }
  const statusText = context.files.read(`/proc/${pid}/status`).value ?? "";
  const status = (key: string): string | undefined => findValue(statusText, key);
  const owner = pid === 1 && isLive ? files.stat("/proc/1/status").value : undefined;
  const links = LINKS.map((link) => files.link(`/proc/${pid}/${link}`));
  const exe = links[0]?.value;
  return PROCESS.format({
    ...base,
    uid: effectiveId(status("Uid")),
    gid: effectiveId(status("Gid")),
    // A set-uid program is closed to its own user for that reason alone.
    setid: new Set(splitWords(status("Uid") ?? "")).size > 1 ? "yes" : undefined,
    owner: owner && `${owner.uid}:${owner.gid}`,
    caps: pid === 1 ? status("CapPrm") : undefined,
    links: links.some((link) => link.status === "denied") ? "denied" : exe && "ok",
    exe: exe && redactPath(exe.replace(/ \(deleted\)$/, "")),
    sockets: socketInodes(pid, files),
    args: redactCommand(argv, plan, isArgvCut, check) || undefined,
  });
}

async function argumentCheck(given: ReadContext): Promise<ArgumentCheck> {
  const context = given.ignoring("any", "an argument that cannot be confirmed stays masked");
  const ports = await listeningPorts(context);
  return {
    exists: (path) => context.files.stat(path).value !== undefined,
    listensOn: (port) => ports.includes(Number(port)),
  };
}

export async function readProcesses(context: ReadContext): Promise<Lines> {
  const { selfPid, chosen, total, kernelThreads, hasAllNear, hasAllCustom } = await context.shared(readProcessTable);
  if (!chosen.length) return undefined;
  if (chosen.length < total) context.recordOutcome(CUT);
  const summary = SUMMARY.format({
    self: selfPid,
    total,
    kernel: kernelThreads,
    near: hasAllNear ? "all" : "some",
    custom: hasAllCustom ? "all" : "some",
  });
  const check = await argumentCheck(context);
  return [summary, ...chosen.map((process) => describe(process, process.pid === selfPid, context, check))];
}
