import { probes } from "../../catalogue/probes.ts";
import { effectiveId, statusField } from "../../formats/proc-status.ts";
import { TRUNCATED } from "../../model/outcome.ts";
import type { ArgumentCheck } from "../../redact/public-values.ts";
import { redactPath } from "../../redact/values.ts";
import { redactCommand, redactProcessName } from "../../redact/words.ts";
import { PROCESS, PROCESS_SUMMARY } from "../../sources/processes.ts";
import { splitWords, unique } from "../../util/text.ts";
import type { Files } from "../files.ts";
import { type ChosenProcess, readProcessTable } from "../programs/process-table.ts";
import type { Lines, ReadContext } from "../read-context.ts";
import { listeningPorts } from "./sockets.ts";

const MAX_DESCRIPTORS = 4096;
const LINKS = ["exe", "root", "ns/pid"];

/** The inodes of a process's sockets, from links such as `socket:[18211]`. Undefined unless we can read them all. */
function socketInodes(pid: number, files: Files): string | undefined {
  const descriptors = files.list(`/proc/${pid}/fd`).value?.map(Number);
  if (!descriptors || descriptors.length > MAX_DESCRIPTORS) return undefined;
  const links = descriptors.sort((a, b) => a - b).map((descriptor) => files.link(`/proc/${pid}/fd/${descriptor}`));
  if (links.some(({ status }) => status === "denied")) return undefined;
  const inodes = links.flatMap(({ value }) => /^socket:\[(\d+)\]$/.exec(value ?? "")?.[1] ?? []);
  return unique(inodes).slice(0, probes.collection.limits.socketsPerProcess).join(",");
}

function processRecord(process: ChosenProcess, isSelf: boolean, context: ReadContext, check: ArgumentCheck): string {
  const { pid, ppid, name, tty, start, argv, isArgvCut } = process;
  const files = context.files.ignoring("any", "the record itself says whether the process's links could be read");
  const base = { pid, ppid, name: redactProcessName(name), tty, start };
  if (isSelf) {
    const cwd = files.link("/proc/self/cwd").value;
    return PROCESS.format({ ...base, cwd: cwd && redactPath(cwd) });
  }
  const statusText = context.files.read(`/proc/${pid}/status`).value ?? "";
  const status = (key: string): string | undefined => statusField(statusText, key);
  const owner = pid === 1 && context.isLive ? files.stat("/proc/1/status").value : undefined;
  const links = LINKS.map((link) => files.link(`/proc/${pid}/${link}`));
  const exe = links[0]?.value;
  return PROCESS.format({
    ...base,
    uid: effectiveId(status("Uid")),
    gid: effectiveId(status("Gid")),
    // The kernel denies a set-uid process's links even to its own user, so that denial does not show a seal.
    setid: new Set(splitWords(status("Uid") ?? "")).size > 1 ? "yes" : undefined,
    owner: owner && `${owner.uid}:${owner.gid}`,
    caps: pid === 1 ? status("CapPrm") : undefined,
    links: links.some((link) => link.status === "denied") ? "denied" : exe && "ok",
    exe: exe && redactPath(exe.replace(/ \(deleted\)$/, "")),
    sockets: socketInodes(pid, files),
    args: redactCommand(argv, context.settings.plan, isArgvCut, check) || undefined,
  });
}

/** Lets redaction keep an argument that is an existing path or a listening port. */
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
  if (chosen.length < total) context.recordOutcome(TRUNCATED);
  const summary = PROCESS_SUMMARY.format({
    self: selfPid,
    total,
    kernel: kernelThreads,
    near: hasAllNear ? "all" : "some",
    custom: hasAllCustom ? "all" : "some",
  });
  const check = await argumentCheck(context);
  return [summary, ...chosen.map((process) => processRecord(process, process.pid === selfPid, context, check))];
}
