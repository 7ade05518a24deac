import type { Analysis } from "../analyze/analyze.ts";
import { bootValue } from "../formats/cmdline.ts";
import { entryIndex } from "../process/argv.ts";
import type { Process } from "../sources/processes.ts";
import { compact, splitWords } from "../util/text.ts";
import type { Names } from "./names.ts";
import { isInstalled } from "./paths.ts";
import { lowerWordsIn } from "./words.ts";

// The vendor's names are the story, and an uncatalogued vendor can be told only by what its programs do.

/** `/opt/wren` of `/opt/wren/bin/wrend`, or `/usr/local/lib/wren` of a program in it. */
const OWN_FOLDER = /^(?:\/opt|\/usr(?:\/local)?\/(?:lib|libexec|share))\/[^/]+(?=\/)/;
/** `/wrend`, `/wren/wrend` or `/wren/bin/wrend` */
const AT_THE_TOP = /^(\/[^/]+)(?:(?:\/s?bin)?\/[^/]+)?$/;
const TENANT_FOLDER =
  /^\/(?:home|Users|root|workspaces?|work|repos?|projects?|src|srv|app|code|data|mnt|media|tmp|scratch|builds?|go)$/;

type Running = Pick<Process, "exe" | "args" | "cwd" | "program">;

function programsOf({ exe, args = "", program }: Running): string[] {
  const argv = splitWords(args);
  return compact([exe, argv[0], argv[entryIndex(argv)]?.startsWith("/") && argv[entryIndex(argv)], program?.path]);
}

/** The folder that is the vendor's, if this is a vendor's program. Undefined if the tenant may have made it. */
function vendorFolder(path: string, isTenants: (folder: string) => boolean, names: Names): string | undefined {
  if (isInstalled(path, names)) return OWN_FOLDER.exec(path)?.[0] ?? path;
  const top = AT_THE_TOP.exec(path)?.[1];
  return top && !isTenants(top) ? top : undefined;
}

/** The processes that run the box or the agent, each with how sure it is that the tenant did not name it. */
function vendorProcesses({ facts, roles }: Analysis): [Running, "operator" | "harness"][] {
  const { list, selfPid } = facts.processes;
  const byPid = new Map(list.map((process) => [process.pid, process]));
  const around = new Set([byPid.get(selfPid ?? -1), ...roles.harnesses.map(({ process }) => process)]);
  // A set visits what is added during the loop, so this finds all the ancestors.
  for (const process of around) around.add(byPid.get(process?.ppid ?? -1));
  around.delete(byPid.get(selfPid ?? -1));
  // The program that the kernel started may since have replaced itself with another.
  const started = compact(["init", "rdinit"].map((name) => bootValue(facts.machine.bootLine, name)));
  const sealed = new Set(facts.mounts.filter(({ readOnly, device }) => readOnly && device).map(({ at }) => at));
  const isOnSealedDisk = ({ exe = "" }: Running): boolean =>
    exe.startsWith("/opt/") && sealed.has(OWN_FOLDER.exec(exe)?.[0] ?? "");
  const operators: Running[] = [
    ...started.map((exe) => ({ exe })),
    ...list.filter(({ pid, args }) => pid === 1 || args?.includes("vsock")),
    ...roles.operators.map(({ process }) => process),
  ];
  return [
    ...compact([...around, ...list.filter(isOnSealedDisk)]).map((process): [Running, "harness"] => [
      process,
      "harness",
    ]),
    ...operators.map((process): [Running, "operator"] => [process, "operator"]),
  ];
}

/** Notes the words and folders of the programs that run the box and the agent, unless the tenant made them. */
export function learnVendor(analysis: Analysis, names: Names): void {
  const writable = new Set(analysis.facts.mounts.filter(({ readOnly }) => !readOnly).map(({ at }) => at));
  for (const [process, role] of vendorProcesses(analysis)) {
    const isTenants = (top: string): boolean => TENANT_FOLDER.test(top) || writable.has(top) || top === process.cwd;
    const programs = programsOf(process);
    const paths = programs.filter((program) => program.includes("/"));
    const vendorPaths = paths.filter((path) => vendorFolder(path, isTenants, names));
    for (const path of vendorPaths) names.vendorFolders.add(vendorFolder(path, isTenants, names) as string);
    const named = vendorPaths.length === paths.length ? [...programs, process.program?.identity?.package] : vendorPaths;
    // A path through node_modules can start in the tenant's own project.
    const words = compact(named).flatMap((name) => lowerWordsIn(name.replace(/^.*(?:node_modules|-packages)\//, "")));
    for (const word of words)
      if (!names.vendorWords.has(word) || role === "operator") names.vendorWords.set(word, role);
  }
}
