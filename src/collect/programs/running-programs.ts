import { posix } from "node:path";
import { entryIndex, entryOf, isPython, isScriptFile } from "../../process/argv.ts";
import { endpointsAmong, searchStringsIn } from "../../process/endpoints.ts";
import { commandSpellings, matchesProcess } from "../../process/match.ts";
import { classifyProgram } from "../../process/program-class.ts";
import { relativesOf } from "../../process/tree.ts";
import { baseName, compact, unique } from "../../util/text.ts";
import type { Files } from "../files.ts";
import type { ReadContext } from "../read-context.ts";
import { Folders } from "./code/folders.ts";
import { type Followed, followCode } from "./code/follow.ts";
import { javascript, nodePackageOf } from "./code/javascript.ts";
import type { Language } from "./code/language.ts";
import { type PythonPlaces, python } from "./code/python.ts";
import { shell } from "./code/shell.ts";
import { launcherOf, variablesIn } from "./launchers.ts";
import type { ProcessTable } from "./process-table.ts";
import { readProcessTable } from "./process-table.ts";
import { ProgramSearch, type SearchResult, searchBudget } from "./program-search.ts";
import { isSystemPath, type RunningProcess, type Target, targetOf } from "./program-target.ts";
/** One process, and what the search of its program gave. Nothing here is redacted yet. */
export interface RunningProgram extends Target, Partial<SearchResult> {
  process: RunningProcess;
  /** Where its own code starts, behind links and console scripts. */
  code?: string;
  /** The folder of its npm or Python package. */
  packageFolder?: string;
  followed?: Followed;
  /** It is known to run only what it is sent, so its code is not followed. */
  isExecutor?: boolean;
}

const MAPS_BYTES = 2 * 1024 * 1024;
const MAX_LIBRARIES = 40;
const STUB_BYTES = 1024;
/** A larger program waits until the rest have had their turn, so that it cannot use up the time. */
const LARGE_BYTES = 32 * 1024 * 1024;

export function mappedLibraries(pid: number, files: Files): string[] {
  const maps = files
    .ignoring("denied", "every other user's map is closed, so the loader's search stands in for it")
    .read(`/proc/${pid}/maps`, MAPS_BYTES);
  return unique(maps.value?.match(/\/\S+\.so(?:\.[\d.]+)?$/gm) ?? []);
}

class ProgramExaminer {
  private readonly search: ProgramSearch;
  private readonly folders: Folders;
  private readonly javascript: Language;
  private readonly followed = new Map<string, Followed>();

  constructor(
    private readonly context: ReadContext,
    private readonly table: ProcessTable,
  ) {
    this.search = new ProgramSearch(context.files, searchBudget(context.settings));
    this.folders = new Folders(context.files);
    this.javascript = javascript(this.folders);
  }

  async examine(program: RunningProgram): Promise<void> {
    const { interpreter, openAs, path } = program;
    if (openAs && path) return this.examineBinary(program, openAs, path);
    if (!interpreter || program.via === "stock") return;
    const isShell = classifyProgram(interpreter) === "shell";
    if (path) Object.assign(program, await this.search.searchOnce(path), { runtime: undefined, crates: [] });
    // A shell script that names guestscope is how it was launched, and may well quote what it looks for.
    if (isShell && program.namesUs) Object.assign(program, { status: "self", found: [] });
    if (path && program.status !== "ok") return;
    if (isShell) await this.followSourced(program);
    else if (isPython(interpreter)) await this.examinePython(program);
    else if (/^(?:node|bun|deno)/.test(baseName(interpreter))) await this.follow(program, this.javascript, []);
    else if (!path) Object.assign(program, { status: "ok", found: searchStringsIn(program.process.argv.join(" ")) });
  }

  private async followSourced(program: RunningProgram): Promise<void> {
    if (!program.path || endpointsAmong(program.found ?? []).length) return;
    const followed = await followCode([program.path], undefined, shell(this.folders), this.search, this.folders);
    if (followed.holder) Object.assign(program, { found: followed.found, followed });
  }

  private async examineBinary(program: RunningProgram, openAs: string, path: string): Promise<void> {
    const { files } = this.context;
    Object.assign(program, await this.search.searchOnce(path, openAs));
    program.packageFolder = path.includes("/node_modules/") ? nodePackageOf(path, this.folders) : undefined;
    const libraries = mappedLibraries(program.process.pid, files).filter((library) => !isSystemPath(library));
    for (const library of libraries.slice(0, MAX_LIBRARIES)) {
      if (program.status !== "ok" || endpointsAmong(program.found ?? []).length) return;
      const { status, found = [] } = await this.search.searchOnce(library);
      if (endpointsAmong(found).length) program.followed = { found, holder: library, paths: [library], isWhole: false };
      Object.assign(program, { status, found: [...(program.found ?? []), ...found] });
    }
    if (libraries.length > MAX_LIBRARIES) program.status = "truncated";
  }

  private pythonPlaces({ process, path, interpreter = "" }: RunningProgram): PythonPlaces {
    const { files, environment } = this.context;
    const { chosen, selfPid } = this.table;
    const { cwd, exe, pid, launcher } = process;
    // What it started has inherited its path.
    const isAncestor = relativesOf(chosen, selfPid).ancestors.some((ancestor) => ancestor.pid === pid);
    const variables = { ...(isAncestor && environment), ...Object.fromEntries(variablesIn(launcher?.text ?? "")) };
    const script = path && files.followed(path);
    const started = interpreter.includes("/") ? posix.resolve(cwd ?? "/", interpreter) : undefined;
    const programs = compact([started, script?.includes("/bin/") && script, started && files.followed(started), exe]);
    return {
      folders: compact([script ? posix.dirname(script) : cwd, ...(variables.PYTHONPATH?.split(":") ?? []), cwd]).filter(
        (folder) => folder.startsWith("/"),
      ),
      prefixes: compact([
        !started && variables.VIRTUAL_ENV,
        ...(cwd && !started ? [`${cwd}/.venv`, `${cwd}/venv`] : []),
        ...programs.map((file) => posix.resolve(file, "../..")),
      ]),
      extensions: mappedLibraries(pid, files).filter((file) => /\.(?:cpython|abi3)/.test(file)),
    };
  }

  private async examinePython(program: RunningProgram): Promise<void> {
    const { process, path } = program;
    const language = python(this.pythonPlaces(program), this.folders);
    const start = (name: string | undefined): string[] =>
      name ? (language.resolve({ name, members: ["__main__"], when: "always" }, "/") ?? []).reverse() : [];
    const entry = entryIndex(process.argv);
    const isModule = program.via === "module";
    // A console script only imports its package's main function.
    const stub = path && this.context.files.readAt(path, 0, STUB_BYTES).value?.toString();
    const main = start(
      isModule ? process.argv[entry] : /^from ([\w.]+) import \w+$.*sys\.exit\(/ms.exec(stub || "")?.[1],
    );
    if (isModule && !language.resolve({ name: process.argv[entry], when: "always" }, "/")) {
      program.status = "absent";
      return;
    }
    if (isModule) program.path = main[0];
    program.code = main[0];
    // A server such as uvicorn is told its application as module:name.
    const served = process.argv
      .slice(entry + 1)
      .flatMap((word) => /^([A-Za-z_][\w.]*):[A-Za-z_]\w*(?:\(\))?$/.exec(word)?.[1] ?? []);
    await this.follow(program, language, [...main, ...served.flatMap(start)]);
    if (program.followed && served.some((name) => !start(name).length)) program.followed.isWhole = false;
  }

  private async follow(program: RunningProgram, language: Language, more: readonly string[]): Promise<void> {
    const { files } = this.context;
    const { argv, cwd = "/" } = program.process;
    const entry = entryOf(argv);
    const script = program.path && files.followed(program.path);
    // A runner such as tsx or streamlit is given the real script, and Node can be told to load one first.
    const given = argv
      .slice(1)
      .filter((word, i) => isScriptFile(word) && i + 1 !== entry?.index && language.ending.test(word));
    const others = given.map((word) => files.followed(posix.resolve(cwd, word)));
    const inline = entry?.kind === "inline" ? { text: argv[entry.index] ?? "", folder: cwd } : undefined;
    program.code ??= script;
    program.packageFolder = program.code && language.packageOf(program.code);
    program.status = "ok";
    if (program.isExecutor) return;
    const entries = unique(compact([script, ...more, ...others]));
    // A server's workers all run the same code.
    const key = JSON.stringify([entries, inline, program.interpreter]);
    const followed = this.followed.get(key) ?? (await followCode(entries, inline, language, this.search, this.folders));
    this.followed.set(key, followed);
    const isUnsure = program.isGuess || others.includes(undefined) || (inline && program.process.isArgvCut);
    Object.assign(program, {
      found: followed.found,
      followed: { ...followed, isWhole: followed.isWhole && !isUnsure },
    });
  }
}

/** Every process but the scan, with its links and the unit or supervisor entry that starts it. */
export async function readLaunchedProcesses(context: ReadContext): Promise<RunningProcess[]> {
  const { chosen, selfPid } = await context.shared(readProcessTable);
  const links = context.files.ignoring("denied", "every other user's links are closed, and `processes` stores that");
  return chosen
    .filter(({ pid }) => pid !== selfPid)
    .map((stat) => {
      const link = (name: string): string | undefined =>
        links.link(`/proc/${stat.pid}/${name}`).value?.replace(/ \(deleted\)$/, "");
      const process: RunningProcess = { ...stat, exe: link("exe"), cwd: link("cwd") };
      const isStock = !["custom", "interpreter"].includes(classifyProgram(stat.name));
      return isStock ? process : { ...process, launcher: launcherOf(process, chosen, context.files) };
    });
}

/** Searches the program of every process that is not stock. */
export async function readRunningPrograms(context: ReadContext): Promise<RunningProgram[]> {
  const {
    files,
    settings: { plan },
  } = context;
  const programs = (await context.shared(readLaunchedProcesses)).map((process): RunningProgram => {
    const commands = commandSpellings({ args: process.argv.join(" "), exe: process.exe, name: process.name });
    if (matchesProcess(plan.bystanders, commands)) return { process, via: "bystander" };
    return { process, ...targetOf(process, files), isExecutor: matchesProcess(plan.executors, commands) };
  });
  // How much code an interpreter loads is not known until it has been followed.
  const sizeOf = ({ openAs, interpreter = "sh" }: RunningProgram): number =>
    classifyProgram(interpreter) === "shell" ? (openAs && files.stat(openAs).value?.size) || 0 : LARGE_BYTES;
  const sizes = new Map(programs.map((program) => [program, sizeOf(program)]));
  const survey = new ProgramExaminer(context, await context.shared(readProcessTable));
  for (const program of [...programs].sort((a, b) => (sizes.get(a) ?? 0) - (sizes.get(b) ?? 0)))
    await survey.examine(program);
  return programs;
}
