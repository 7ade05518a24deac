import { posix } from "node:path";
import { probes } from "../../catalogue/probes.ts";
import { entryIndex, entryOf } from "../../process/argv.ts";
import { classifyProgram, isStockService } from "../../process/program-class.ts";
import { baseName } from "../../util/text.ts";
import type { Files } from "../files.ts";
import { readManifest } from "./code/javascript.ts";
import type { Launcher } from "./launchers.ts";
import type { ChosenProcess } from "./process-table.ts";

/** Which file to search for one process, and how that file was found. */
export interface Target {
  via: "exe" | "name" | "script" | "module" | "inline" | "runner" | "stock" | "bystander" | "unknown";
  path?: string;
  /** For a binary, the path to open. /proc/PID/exe works even after the file was deleted. */
  openAs?: string;
  /** The interpreter or shell that runs it. */
  interpreter?: string;
  /** The file was found by the process's title, and may be the wrong one. Finding no endpoint in it proves nothing. */
  isGuess?: boolean;
}

/** A process, with the targets of its links in /proc and its launcher. */
export interface RunningProcess extends ChosenProcess {
  exe?: string;
  cwd?: string;
  launcher?: Launcher;
}

const SYSTEM_FOLDER = /^(?:\/usr)?\/(?:s?bin|lib\w*|libexec)\//;
// #!/bin/sh, or #!/usr/bin/env -S node --flag
const SHEBANG = /^#! *(?:\S*env +(?:-S +)?)?(\S+)/;

export function isSystemPath(path: string): boolean {
  return SYSTEM_FOLDER.test(path);
}

/** Looks for a program by its name: among the paths in its launcher, and then in the usual folders. */
function findByName(name: string, { exe, launcher }: RunningProcess, files: Files): string | undefined {
  if (name.includes("/")) return name.startsWith("/") && files.stat(name).value ? name : undefined;
  const launched = launcher?.text.match(/\/[\w.@+/-]+/g)?.filter((path) => baseName(path) === name) ?? [];
  const folders = [...probes.collection.programFolders, ...(exe ? [posix.dirname(exe)] : [])];
  const candidates = [...launched, ...folders.map((folder) => `${folder}/${name}`)];
  return candidates.find((path) => files.stat(path).value?.isFile());
}

/** An interpreter may be given a folder, as in `node .`. */
function mainOf(path: string, files: Files): string {
  if (!files.stat(path).value?.isDirectory()) return path;
  const { main = "index.js" } = readManifest(path, files);
  const candidates = [String(main), `${main}.js`, "__main__.py"].map((name) => posix.resolve(path, name));
  return candidates.find((candidate) => files.stat(candidate).value?.isFile()) ?? path;
}

function scriptTarget(script: string, process: RunningProcess, interpreter: string, files: Files): Target {
  // s6 and runit start ./run in the service's folder, so that is the working directory even if its link is denied.
  const runFile = process.argv[1] === "./run" && process.launcher?.paths.find((path) => path.endsWith("/run"));
  const cwd = process.cwd ?? (runFile ? posix.dirname(runFile) : undefined);
  if (!cwd && !script.startsWith("/")) return { via: "unknown" };
  return { via: "script", path: mainOf(posix.resolve(cwd ?? "/", script), files), interpreter };
}

function interpretedTarget(process: RunningProcess, interpreter: string, files: Files): Target {
  const { argv } = process;
  const entry = entryOf(argv);
  const isShell = classifyProgram(interpreter) === "shell";
  if (entry?.kind === "inline") return { via: isShell ? "stock" : "inline", interpreter };
  if (entry?.kind === "module") return { via: "module", interpreter };
  if (entry) return scriptTarget(argv[entry.index] ?? "", process, interpreter, files);
  if (argv[1] === ".") return scriptTarget(".", process, interpreter, files);
  if (isShell) return { via: "stock" };
  const [title = ""] = argv;
  const path = classifyProgram(title) === "custom" && findByName(title, process, files);
  return path ? { via: "script", path, interpreter, isGuess: true } : { via: "unknown" };
}

/** For a process whose exe link cannot be read. */
function targetByName(name: string, process: RunningProcess, files: Files): Target {
  const path = findByName(name, process, files);
  if (!path) return { via: "unknown" };
  // A script that set its own title looks like a binary of that name.
  const interpreter = SHEBANG.exec(files.readAt(path, 0, 200).value?.toString() ?? "")?.[1];
  return interpreter ? { via: "script", path, interpreter, isGuess: true } : { via: "name", path, openAs: path };
}

export function targetOf(process: RunningProcess, files: Files): Target {
  const { pid, argv, name, exe } = process;
  const [program = name] = argv;
  const file = exe ?? program;
  const names = [program, file].map((word) => ({ word, kind: classifyProgram(word) }));
  const script = argv[entryIndex(argv)] ?? "";
  const scriptKind = classifyProgram(script);
  if (names[0]?.kind === "runner" || scriptKind === "runner") return { via: "runner" };
  if (scriptKind === "init" || isStockService(script)) return { via: "stock" };
  const interpreter = names.find(({ word, kind }) => kind === "interpreter" || entryOf([word, ...argv.slice(1)]))?.word;
  if (interpreter) return interpretedTarget(process, interpreter, files);
  // Anyone can give a program a stock name, so the name is not trusted for a path outside the system's folders.
  const isStockName = names.every(({ word, kind }) => kind !== "custom" || isStockService(word));
  if (isStockName && (isSystemPath(file) || !file.includes("/"))) return { via: "stock" };
  return exe ? { via: "exe", path: exe, openAs: `/proc/${pid}/exe` } : targetByName(program, process, files);
}
