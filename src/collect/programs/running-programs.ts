import { posix } from "node:path";
import { entryIndex, entryOf, isPython, isScriptFile } from "../../process/argv.ts";
import { searchStringsIn } from "../../process/endpoints.ts";
import { commandSpellings, matchesProcess } from "../../process/match.ts";
import { classifyProgram } from "../../process/program-class.ts";
import { relativesOf } from "../../process/tree.ts";
import { type OwnCode, type Sign, signsIn } from "../../process/vocabulary.ts";
import { baseName, compact, unique } from "../../util/text.ts";
import type { ReadContext } from "../read-context.ts";
import { mappedLibraries, searchBinary } from "./binaries.ts";
import { Folders } from "./code/folders.ts";
import { type CodeCache, type FollowedCode, type FollowedProgram, followCode } from "./code/follow.ts";
import { Imports } from "./code/imports.ts";
import { javascript, nodePackageOf } from "./code/javascript.ts";
import type { Language } from "./code/language.ts";
import { type PythonPlaces, python, pythonLoadsIn } from "./code/python.ts";
import { shell } from "./code/shell.ts";
import { SourceFiles } from "./code/source-files.ts";
import { CodeTally } from "./code/tally.ts";
import { launcherOf, variablesIn } from "./launchers.ts";
import { readProcessTable } from "./process-table.ts";
import { ProgramSearch, type SearchResult, searchBudget } from "./program-search.ts";
import { type RunningProcess, type Target, targetOf } from "./program-target.ts";

/** One process, and the result of searching its program. Nothing here is redacted yet. */
export interface RunningProgram extends Target, Partial<SearchResult> {
  process: RunningProcess;
  /** The first file of its own code, after symbolic links and Python console scripts are resolved. */
  code?: string;
  /** The folder of its npm or Python package. */
  packageFolder?: string;
  followed?: FollowedCode;
  /** The files of an interpreted program, as far as they were followed. Missing if the budget cut that short. */
  codeFiles?: string[];
  own?: OwnCode;
  /** A signature says that it only runs the code that is sent to it, so its imports are not followed. */
  isExecutor?: boolean;
}

const STUB_BYTES = 1024;
/** The size assumed for an interpreted program, since how much code it loads is not known in advance. */
const INTERPRETED_SIZE_BYTES = 32 * 1024 * 1024;
const MODEL_SIGNS: Sign[] = ["endpoint", "conversation", "tool-calls", "tool-list"];
// `from app.cli import main`, and later `sys.exit(main())`
const CONSOLE_SCRIPT = /^from ([\w.]+) import \w+$.*sys\.exit\(/ms;
// The application that a server such as uvicorn is given: app.main:app, or app:create()
const SERVED_APPLICATION = /^([A-Za-z_][\w.]*):[A-Za-z_]\w*(?:\(\))?$/;

function isJavaScript(interpreter: string): boolean {
  return /^(?:node|bun|deno)/.test(baseName(interpreter));
}

/** Searches programs and the code that they load. It writes each result into the `RunningProgram` that it is given. */
class ProgramExaminer {
  private readonly search: ProgramSearch;
  private readonly folders: Folders;
  private readonly cache: CodeCache;
  private readonly javascript: Language;
  private readonly followed = new Map<string, FollowedProgram>();

  constructor(
    private readonly context: ReadContext,
    private readonly ancestors: ReadonlySet<number>,
  ) {
    this.search = new ProgramSearch(context.files, searchBudget(context.settings));
    this.folders = new Folders(context.files);
    this.cache = { sources: new SourceFiles(this.search), imports: new Imports(this.folders) };
    this.javascript = javascript(this.folders);
  }

  private loadParserFor(interpreter: string): Language["loadsIn"] {
    if (classifyProgram(interpreter) === "shell") return shell(this.folders).loadsIn;
    if (isPython(interpreter)) return pythonLoadsIn;
    return isJavaScript(interpreter) ? this.javascript.loadsIn : () => [];
  }

  /** Searches the script that an interpreter was given, but nothing that it loads. */
  async examineEntry(program: RunningProgram): Promise<void> {
    const { interpreter, path } = program;
    if (!interpreter || !path) return;
    const file = this.context.files.realPath(path) ?? path;
    const source = await this.cache.sources.read(file, { loadsIn: this.loadParserFor(interpreter) });
    const { status, found, signs, bytes, mentionsGuestscope } = source;
    // A shell script that mentions guestscope probably launched this scan, and may quote the search strings.
    const isOurLauncher = mentionsGuestscope && classifyProgram(interpreter) === "shell";
    Object.assign(program, isOurLauncher ? { status: "self", found: [] } : { status, found, signs, bytes });
  }

  async examine(program: RunningProgram): Promise<void> {
    const { interpreter, openAs, path } = program;
    if (openAs && path) return this.examineBinary(program, openAs, path);
    if (!interpreter || program.via === "stock" || (path && program.status !== "ok")) return;
    if (classifyProgram(interpreter) === "shell") await this.followSourced(program);
    else if (isPython(interpreter)) await this.examinePython(program);
    else if (isJavaScript(interpreter)) await this.follow(program, this.javascript, []);
    else this.examineAlone(program);
  }

  /** For a language whose imports are not followed. */
  private examineAlone(program: RunningProgram): void {
    const inline = program.path ? undefined : program.process.argv.join(" ");
    if (inline) Object.assign(program, { status: "ok", found: searchStringsIn(inline), signs: signsIn(inline) });
    const own = new CodeTally();
    own.add(program);
    program.own = own;
    program.codeFiles = program.path ? [program.path] : undefined;
  }

  private async followSourced(program: RunningProgram): Promise<void> {
    const script = program.path && this.context.files.realPath(program.path);
    if (!script) return;
    const { followed, own } = await followCode([script], shell(this.folders), this.cache);
    Object.assign(program, { found: followed.found, own, codeFiles: followed.wasCut ? undefined : followed.paths });
    if (followed.foundIn && followed.foundIn !== script) program.followed = followed;
  }

  private async examineBinary(program: RunningProgram, openAs: string, path: string): Promise<void> {
    const binary = { pid: program.process.pid, path, openAs };
    Object.assign(program, await searchBinary(binary, this.search, this.context.files));
    program.packageFolder = path.includes("/node_modules/") ? nodePackageOf(path, this.folders) : undefined;
  }

  private pythonPlaces({ process, path, interpreter = "" }: RunningProgram): PythonPlaces {
    const { files, environment } = this.context;
    const { cwd, exe, pid, launcher } = process;
    // If it is our ancestor, we inherited its environment, so our variables show its search path.
    const isAncestor = this.ancestors.has(pid);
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
    const scriptsAmong = (words: readonly string[]): (string | undefined)[] =>
      words
        .filter((word) => isScriptFile(word) && language.ending.test(word))
        .map((word) => files.realPath(posix.resolve(cwd, word)));
    const givenBefore = scriptsAmong(argv.slice(1, entry?.index ?? 1));
    const givenAfter = scriptsAmong(argv.slice((entry?.index ?? 0) + 1));
    const inline = entry?.kind === "inline" ? { text: argv[entry.index] ?? "", folder: cwd } : undefined;
    program.code ??= script;
    program.packageFolder = program.code && language.packageOf(program.code);
    program.status = "ok";
    if (program.isExecutor) return;
    // What Node is told to load first comes before the script, so the last of these is the program itself.
    const entries = unique(compact([...givenBefore, script, ...moreEntries, ...givenAfter]));
    // A server's workers all run the same code.
    const key = JSON.stringify([entries, inline, program.interpreter]);
    const result = this.followed.get(key) ?? (await followCode(entries, language, this.cache, inline));
    this.followed.set(key, result);
    const { followed, own } = result;
    const isUnsure =
      program.isGuess || [...givenBefore, ...givenAfter].includes(undefined) || (inline && program.process.isArgvCut);
    Object.assign(program, { found: followed.found, own, codeFiles: followed.wasCut ? undefined : followed.paths });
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
  const { chosen, selfPid } = await context.shared(readProcessTable);
  const ancestors = new Set(relativesOf(chosen, selfPid).ancestors.map(({ pid }) => pid));
  const examiner = new ProgramExaminer(context, ancestors);
  for (const program of programs) await examiner.examineEntry(program);
  // The likeliest harnesses go first and then the smallest, so that no large program uses up the budget of the others.
  const likelihoodOf = ({ process, signs = [] }: RunningProgram): number =>
    Number(ancestors.has(process.pid)) + Number(signs.some((sign) => MODEL_SIGNS.includes(sign)));
  const queue = programs
    .map((program) => ({ program, likelihood: likelihoodOf(program), size: sizeOf(program) }))
    .sort((a, b) => b.likelihood - a.likelihood || a.size - b.size);
  for (const { program } of queue) await examiner.examine(program);
  return programs;
}
