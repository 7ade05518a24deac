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
import { type FollowedCode, followCode } from "./code/follow.ts";
import { javascript, nodePackageOf } from "./code/javascript.ts";
import type { Language } from "./code/language.ts";
import { type PythonPlaces, python } from "./code/python.ts";
import { shell } from "./code/shell.ts";
import { launcherOf, variablesIn } from "./launchers.ts";
import { type ProcessTable, readProcessTable } from "./process-table.ts";
import { ProgramSearch, type SearchResult, searchBudget } from "./program-search.ts";
import { isSystemPath, type RunningProcess, type Target, targetOf } from "./program-target.ts";

/** One process, and the result of searching its program. Nothing here is redacted yet. */
export interface RunningProgram extends Target, Partial<SearchResult> {
  process: RunningProcess;
  /** The first file of its own code, after symbolic links and Python console scripts are resolved. */
  code?: string;
  /** The folder of its npm or Python package. */
  packageFolder?: string;
  followed?: FollowedCode;
  /** A signature says that it only runs the code that is sent to it, so its imports are not followed. */
  isExecutor?: boolean;
}

const MAPS_BYTES = 2 * 1024 * 1024;
const MAX_LIBRARIES = 40;
const STUB_BYTES = 1024;
/** The size assumed for an interpreted program, since how much code it loads is not known in advance. */
const INTERPRETED_SIZE_BYTES = 32 * 1024 * 1024;
// `from app.cli import main`, and later `sys.exit(main())`
const CONSOLE_SCRIPT = /^from ([\w.]+) import \w+$.*sys\.exit\(/ms;
// The application that a server such as uvicorn is given: app.main:app, or app:create()
const SERVED_APPLICATION = /^([A-Za-z_][\w.]*):[A-Za-z_]\w*(?:\(\))?$/;

/** The shared libraries in /proc/PID/maps, whose lines end like `r-xp 00028000 fe:00 1317 /usr/lib/libc.so.6`. */
export function mappedLibraries(pid: number, files: Files): string[] {
  const maps = files
    .ignoring("denied", "other users' maps are always denied, so linkedLibraries finds their libraries instead")
    .read(`/proc/${pid}/maps`, MAPS_BYTES);
  return unique(maps.value?.match(/\/\S+\.so(?:\.[\d.]+)?$/gm) ?? []);
}

/** Searches programs and the code that they load. It writes each result into the `RunningProgram` that it is given. */
class ProgramExaminer {
  private readonly search: ProgramSearch;
  private readonly folders: Folders;
  private readonly javascript: Language;
  private readonly followed = new Map<string, FollowedCode>();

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
    // A shell script that mentions guestscope probably launched this scan, and may quote the search strings.
    if (isShell && program.mentionsGuestscope) Object.assign(program, { status: "self", found: [] });
    if (path && program.status !== "ok") return;
    if (isShell) await this.followSourced(program);
    else if (isPython(interpreter)) await this.examinePython(program);
    else if (/^(?:node|bun|deno)/.test(baseName(interpreter))) await this.follow(program, this.javascript, []);
    else if (!path) Object.assign(program, { status: "ok", found: searchStringsIn(program.process.argv.join(" ")) });
  }

  private async followSourced(program: RunningProgram): Promise<void> {
    if (!program.path || endpointsAmong(program.found ?? []).length) return;
    const followed = await followCode([program.path], shell(this.folders), this.search, this.folders);
    if (followed.foundIn) Object.assign(program, { found: followed.found, followed });
  }

  private async examineBinary(program: RunningProgram, openAs: string, path: string): Promise<void> {
    const { files } = this.context;
    Object.assign(program, await this.search.searchOnce(path, openAs));
    program.packageFolder = path.includes("/node_modules/") ? nodePackageOf(path, this.folders) : undefined;
    const libraries = mappedLibraries(program.process.pid, files).filter((library) => !isSystemPath(library));
    for (const library of libraries.slice(0, MAX_LIBRARIES)) {
      if (program.status !== "ok" || endpointsAmong(program.found ?? []).length) return;
      const { status, found = [] } = await this.search.searchOnce(library);
      if (endpointsAmong(found).length)
        program.followed = { found, foundIn: library, paths: [library], isComplete: false };
      Object.assign(program, { status, found: [...(program.found ?? []), ...found] });
    }
    if (libraries.length > MAX_LIBRARIES) program.status = "truncated";
  }

  private pythonPlaces({ process, path, interpreter = "" }: RunningProgram): PythonPlaces {
    const { files, environment } = this.context;
    const { chosen, selfPid } = this.table;
    const { cwd, exe, pid, launcher } = process;
    // If it is our ancestor, we inherited its environment, so our variables show its search path.
    const isAncestor = relativesOf(chosen, selfPid).ancestors.some((ancestor) => ancestor.pid === pid);
    const variables = { ...(isAncestor && environment), ...Object.fromEntries(variablesIn(launcher?.text ?? "")) };
    const script = path && files.realPath(path);
    const invokedAs = interpreter.includes("/") ? posix.resolve(cwd ?? "/", interpreter) : undefined;
    const scriptInBin = script?.includes("/bin/") && script;
    // Each of these lies in the bin folder of an installation or a virtual environment.
    const binFiles = compact([invokedAs, scriptInBin, invokedAs && files.realPath(invokedAs), exe]);
    const localVenvs = cwd ? [`${cwd}/.venv`, `${cwd}/venv`] : [];
    const venvs = invokedAs ? [] : compact([variables.VIRTUAL_ENV, ...localVenvs]);
    const folders = compact([script ? posix.dirname(script) : cwd, ...(variables.PYTHONPATH?.split(":") ?? []), cwd]);
    return {
      folders: folders.filter((folder) => folder.startsWith("/")),
      prefixes: [...venvs, ...binFiles.map((file) => posix.resolve(file, "../.."))],
      extensions: mappedLibraries(pid, files).filter((file) => /\.(?:cpython|abi3)/.test(file)),
    };
  }

  private async examinePython(program: RunningProgram): Promise<void> {
    const { process, path } = program;
    const language = python(this.pythonPlaces(program), this.folders);
    const filesRunBy = (name: string | undefined): string[] =>
      name ? (language.resolve({ name, members: ["__main__"], when: "always" }, "/") ?? []).reverse() : [];
    const entry = entryIndex(process.argv);
    const isModule = program.via === "module";
    // A console script only imports its package's main function.
    const stub = path && this.context.files.readAt(path, 0, STUB_BYTES).value?.toString();
    const mainModule = isModule ? process.argv[entry] : CONSOLE_SCRIPT.exec(stub ?? "")?.[1];
    const main = filesRunBy(mainModule);
    if (isModule && !language.resolve({ name: mainModule, when: "always" }, "/")) {
      program.status = "absent";
      return;
    }
    if (isModule) program.path = main[0];
    program.code = main[0];
    const served = process.argv.slice(entry + 1).flatMap((word) => SERVED_APPLICATION.exec(word)?.[1] ?? []);
    await this.follow(program, language, [...main, ...served.flatMap(filesRunBy)]);
    if (program.followed && served.some((name) => !filesRunBy(name).length)) program.followed.isComplete = false;
  }

  private async follow(program: RunningProgram, language: Language, moreEntries: readonly string[]): Promise<void> {
    const { files } = this.context;
    const { argv, cwd = "/" } = program.process;
    const entry = entryOf(argv);
    const script = program.path && files.realPath(program.path);
    // A runner such as tsx or streamlit is given the real script, and Node can be told to load one first.
    const given = argv
      .slice(1)
      .filter((word, i) => isScriptFile(word) && i + 1 !== entry?.index && language.ending.test(word));
    const otherScripts = given.map((word) => files.realPath(posix.resolve(cwd, word)));
    const inline = entry?.kind === "inline" ? { text: argv[entry.index] ?? "", folder: cwd } : undefined;
    program.code ??= script;
    program.packageFolder = program.code && language.packageOf(program.code);
    program.status = "ok";
    if (program.isExecutor) return;
    const entries = unique(compact([script, ...moreEntries, ...otherScripts]));
    // A server's workers all run the same code.
    const key = JSON.stringify([entries, inline, program.interpreter]);
    const followed = this.followed.get(key) ?? (await followCode(entries, language, this.search, this.folders, inline));
    this.followed.set(key, followed);
    const isUnsure = program.isGuess || otherScripts.includes(undefined) || (inline && program.process.isArgvCut);
    program.found = followed.found;
    program.followed = { ...followed, isComplete: followed.isComplete && !isUnsure };
  }
}

/** Every process but the scan, with its links and the unit or supervisor entry that starts it. */
export async function readLaunchedProcesses(context: ReadContext): Promise<RunningProcess[]> {
  const { chosen, selfPid } = await context.shared(readProcessTable);
  const links = context.files.ignoring("denied", "other users' links are always denied, and `processes` records that");
  return chosen
    .filter(({ pid }) => pid !== selfPid)
    .map((stat) => {
      const link = (name: string): string | undefined =>
        links.link(`/proc/${stat.pid}/${name}`).value?.replace(/ \(deleted\)$/, "");
      const process: RunningProcess = { ...stat, exe: link("exe"), cwd: link("cwd") };
      const isStock = !["custom", "interpreter"].includes(classifyProgram(stat.name));
      return isStock ? process : { ...process, launcher: launcherOf(process, chosen, context) };
    });
}

/** Searches the program of every process that is not stock. */
export async function readRunningPrograms(context: ReadContext): Promise<RunningProgram[]> {
  const { files } = context;
  const { plan } = context.settings;
  const programs = (await context.shared(readLaunchedProcesses)).map((process): RunningProgram => {
    const commands = commandSpellings({ args: process.argv.join(" "), exe: process.exe, name: process.name });
    if (matchesProcess(plan.bystanders, commands)) return { process, via: "bystander" };
    return { process, ...targetOf(process, files), isExecutor: matchesProcess(plan.executors, commands) };
  });
  const sizeOf = ({ openAs, interpreter }: RunningProgram): number => {
    if (interpreter !== undefined && classifyProgram(interpreter) !== "shell") return INTERPRETED_SIZE_BYTES;
    return openAs ? (files.stat(openAs).value?.size ?? 0) : 0;
  };
  // The smallest go first, so that one large program cannot use up the budget of all the others.
  const sizes = new Map(programs.map((program) => [program, sizeOf(program)]));
  const examiner = new ProgramExaminer(context, await context.shared(readProcessTable));
  for (const program of [...programs].sort((a, b) => (sizes.get(a) ?? 0) - (sizes.get(b) ?? 0)))
    await examiner.examine(program);
  return programs;
}
