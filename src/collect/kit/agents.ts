import { posix } from "node:path";
import { probes } from "../../catalogue/probes.ts";
import type { Setting } from "../../formats/agent-settings.ts";
import { effectiveUid } from "../../formats/proc-status.ts";
import { entryIndex } from "../../process/argv.ts";
import { endpointsAmong } from "../../process/endpoints.ts";
import { classifyProgram } from "../../process/program-class.ts";
import { withAncestors } from "../../process/tree.ts";
import { baseName, compact, unique } from "../../util/text.ts";
import type { Files } from "../files.ts";
import { variablesIn } from "../programs/launchers.ts";
import type { ProcessTable } from "../programs/process-table.ts";
import { isSystemPath } from "../programs/program-target.ts";
import type { RunningProgram } from "../programs/running-programs.ts";
import { isService } from "../programs/service-files.ts";
import type { ReadContext } from "../read-context.ts";

/** A process that may be a harness or an operator, with the places that it points to. Nothing here is redacted. */
export interface Agent {
  pid: number;
  /** It may be a harness. Otherwise it is only above one, or above the scan. */
  isHarness: boolean;
  /** The first word of each of its names: `lark` and `larkd` for /opt/lark/bin/larkd. */
  names: string[];
  cwd?: string;
  home?: string;
  /** The folder that was installed with its program. */
  programFolder?: string;
  /** Its flags with their values, and its operands. */
  settings: Setting[];
  /** The variables that its unit or supervisor entry sets. */
  variables: Setting[];
}

const KIT_FLAG = /^--.*(?:mcp|skill|system-?prompt|subagent)/i;
const INSTALLED_PACKAGE = /\/(?:node_modules|site-packages|dist-packages)\//;
const VENDOR_FOLDER = /^(?:\/opt|\/srv|\/usr(?:\/local)?\/(?:lib|libexec|share))\/[^/]+(?=\/)/;
/** Every kind of program is installed in these. */
const SHARED_FOLDER = /^(?:|\/(?:usr|usr\/local|opt|srv|tmp|root|home\/[^/]+)|.*\/(?:\.local|\.cargo|\.bun|go))$/;

/** `--flag value`, `--flag=value` and operands. A flag also labels the words after its first, since it may take several. */
export function settingsInArguments(argv: readonly string[]): Setting[] {
  // The arguments from here on belong to a command that it starts, which may be this scan.
  const end = argv.findIndex((word) => word === "--" || /(?:^|\/)guestscope[^/]*$/.test(word));
  const entry = entryIndex(argv);
  const words = argv.slice(0, end < 0 ? undefined : end).map((word, i) => (i === 0 || i === entry ? "" : word));
  let label = "";
  return words.flatMap((word, i): Setting | [] => {
    const [, flag = "", value] = /^(--?[A-Za-z][\w.-]*)(?:=(.*))?$/s.exec(word) ?? [];
    if (word && !flag) return { label, value: word, isFurther: words[i - 1] !== label };
    label = value === undefined ? flag : "";
    return value === undefined ? [] : { label: flag, value };
  });
}

function programFolderOf({ code, path, packageFolder }: RunningProgram, files: Files): string | undefined {
  const file = code ?? (path && files.realPath(path));
  if (!file) return undefined;
  if (INSTALLED_PACKAGE.test(file)) return packageFolder;
  const vendorFolder = VENDOR_FOLDER.exec(file)?.[0];
  if (vendorFolder || isSystemPath(file)) return vendorFolder;
  const folder = packageFolder ?? posix.dirname(file).replace(/\/(?:s?bin|dist|build|src)$|^\/$/, "");
  return SHARED_FOLDER.test(folder) ? undefined : folder;
}

function namesOf({ process, path }: RunningProgram, programFolder: string | undefined): string[] {
  const { argv, name, launcher } = process;
  const given = compact([argv[entryIndex(argv)] ?? argv[0], path, name, programFolder, launcher?.name]);
  const words = compact(given.map((each) => /[a-z]{2,}/.exec(baseName(each).toLowerCase())?.[0]));
  // A daemon is often called after its product, with a d.
  return unique(words.flatMap((word) => [word, word.replace(/(?<=...)d$/, "")])).filter(
    (word) => !probes.kit.genericNames.includes(word) && classifyProgram(word) === "custom",
  );
}

/** The sixth field of `agent:x:1001:1001::/home/agent:/bin/sh`. */
function homeOf(pid: number, files: Files): string | undefined {
  const uid = effectiveUid(files.read(`/proc/${pid}/status`).value ?? "");
  const accounts = (files.read("/etc/passwd").value ?? "").split("\n").map((line) => line.split(":"));
  return uid === undefined ? undefined : accounts.find((fields) => fields[2] === uid)?.[5];
}

function toAgent(program: RunningProgram, isHarness: boolean, files: Files): Agent {
  const { pid, argv, cwd, launcher } = program.process;
  const variables = variablesIn(launcher?.text ?? "").map(([label, value]) => ({ label, value }));
  const programFolder = programFolderOf(program, files);
  const givenHome = variables.findLast(({ label }) => label === "HOME")?.value;
  return {
    pid,
    isHarness,
    names: namesOf(program, programFolder),
    // Only a harness reads a kit from its home. An operator's is usually root's, which has nothing to do with the agent.
    home: isHarness ? (givenHome ?? homeOf(pid, files)) : undefined,
    cwd: cwd ?? /^(?:WorkingDirectory|directory) *= *(\/\S*)/m.exec(launcher?.text ?? "")?.[1],
    programFolder,
    settings: settingsInArguments(argv),
    variables,
  };
}

/**
 * The programs that may be a harness, then the custom programs above those and above the scan. The analysis decides
 * their roles later. Following a pointer of one that has none costs little, since only a kit's shapes are kept.
 */
export function agentsAmong(programs: readonly RunningProgram[], table: ProcessTable, context: ReadContext): Agent[] {
  const { programNames } = context.settings.plan;
  const services = programs.filter(isService);
  const harnesses = services.filter(
    ({ process: { name, argv }, path, found }) =>
      endpointsAmong(found ?? []).length > 0 ||
      [name, baseName(path ?? "").slice(0, 15)].some((each) => programNames.includes(each)) ||
      argv.some((word) => KIT_FLAG.test(word)),
  );
  const byPid = new Map(table.chosen.map((process) => [process.pid, process]));
  const starts = compact(
    [table.selfPid, ...harnesses.map(({ process }) => process.pid)].map((pid) => byPid.get(pid ?? 0)),
  );
  const above = new Set([...withAncestors(starts, byPid)].map(({ pid }) => pid));
  const isCustomAncestor = ({ process, interpreter }: RunningProgram): boolean =>
    above.has(process.pid) && classifyProgram(interpreter ?? "") !== "shell";
  return unique([...harnesses, ...services.filter(isCustomAncestor)]).map((program) =>
    toAgent(program, harnesses.includes(program), context.files),
  );
}
