import { posix } from "node:path";
import { probes } from "../../catalogue/generated/probes.ts";
import { entryIndex, entryOf } from "../../process/argv.ts";
import { classifyProgram, isStockService } from "../../process/program-class.ts";
import { baseName } from "../../util/text.ts";
import type { Files } from "../files.ts";
import { readManifest } from "./code/javascript.ts";
import type { Launcher } from "./launchers.ts";
import type { ChosenProcess } from "./process-table.ts";
/** What to search for one process. */
export interface Target {
  via: "exe" | "name" | "script" | "module" | "inline" | "runner" | "stock" | "bystander" | "unknown";
  path?: string;
  /** For an executable: the way to open it, which works even after it was deleted. */
  openAs?: string;
  /** The interpreter or shell that runs it. */
  interpreter?: string;
  /** Found by a title that the process gave itself. It can show that an endpoint is there, but not that none is. */
  isGuess?: boolean;
}

/** One process, with what its links showed. */
export interface RunningProcess extends ChosenProcess {
  exe?: string;
  cwd?: string;
  launcher?: Launcher;
}

const SYSTEM_FOLDER = /^(?:\/usr)?\/(?:s?bin|lib\w*|libexec)\//;

export function isSystemPath(path: string): boolean {
  return SYSTEM_FOLDER.test(path);
}

/** Where a program that is known only by its name could be. */
function findByName(name: string, { exe, launcher }: RunningProcess, files: Files): string | undefined {
  if (name.includes("/")) return name.startsWith("/") && files.stat(name).value ? name : undefined;
  const launched = launcher?.text.match(/\/[\w.@+/-]+/g)?.filter((path) => baseName(path) === name) ?? [];
  const folders = [...probes.collection.programFolders, ...(exe ? [posix.dirname(exe)] : [])];
  return [...launched, ...folders.map((folder) => `${folder}/${name}`)].find((path) =>
    files.stat(path).value?.isFile(),
  );
}

/** An interpreter may be given a folder, as in `node .`. */
function mainOf(path: string, files: Files): string {
  if (!files.stat(path).value?.isDirectory()) return path;
  const { main = "index.js" } = readManifest(path, files);
  const candidates = [String(main), `${main}.js`, "__main__.py"].map((name) => posix.resolve(path, name));
  return candidates.find((candidate) => files.stat(candidate).value?.isFile()) ?? path;
}

function interpreted(process: RunningProcess, interpreter: string, files: Files): Target {
  const { argv, launcher } = process;
  const entry = entryOf(argv);
  // s6 and runit start ./run in the service's folder, which tells where it is when its links are closed to us.
  const runFile = argv[1] === "./run" ? launcher?.paths.find((path) => path.endsWith("/run")) : undefined;
  const cwd = process.cwd ?? (runFile && posix.dirname(runFile));
  if (entry?.kind === "inline")
    return { via: classifyProgram(interpreter) === "shell" ? "stock" : "inline", interpreter };
  if (entry?.kind === "module") return { via: "module", interpreter };
  const script = entry ? argv[entry.index] : argv[1] === "." && ".";
  if (script)
    return script.startsWith("/") || cwd
      ? { via: "script", path: mainOf(posix.resolve(cwd ?? "/", script), files), interpreter }
      : { via: "unknown" };
  if (classifyProgram(interpreter) === "shell") return { via: "stock" };
  const path = classifyProgram(argv[0] ?? "") === "custom" && findByName(argv[0] ?? "", process, files);
  return path ? { via: "script", path, interpreter, isGuess: true } : { via: "unknown" };
}

export function targetOf(process: RunningProcess, files: Files): Target {
  const { pid, argv, name, exe } = process;
  const [program = name] = argv;
  const kinds = [program, exe ?? program].map(classifyProgram);
  const scriptKind = classifyProgram(argv[entryIndex(argv)] ?? "");
  if (kinds[0] === "runner" || scriptKind === "runner") return { via: "runner" };
  if (scriptKind === "init" || isStockService(argv[entryIndex(argv)] ?? "")) return { via: "stock" };
  const interpreter = [program, exe ?? program].find(
    (word, i) => kinds[i] === "interpreter" || entryOf([word, ...argv.slice(1)]),
  );
  if (interpreter) return interpreted(process, interpreter, files);
  // A stock name proves nothing outside the system's own folders.
  const isStockName = [program, exe ?? program].every((word, i) => kinds[i] !== "custom" || isStockService(word));
  if (isStockName && (isSystemPath(exe ?? program) || !(exe ?? program).includes("/"))) return { via: "stock" };
  if (exe) return { via: "exe", path: exe, openAs: `/proc/${pid}/exe` };
  const path = findByName(program, process, files);
  if (!path) return { via: "unknown" };
  // A script that gave itself a title looks like a program of that name.
  const script = /^#! *(?:\S*env +(?:-S +)?)?(\S+)/.exec(files.readAt(path, 0, 200).value?.toString() ?? "")?.[1];
  return script ? { via: "script", path, interpreter: script, isGuess: true } : { via: "name", path, openAs: path };
}
