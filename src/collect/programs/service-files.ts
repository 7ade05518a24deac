import { posix } from "node:path";
import { probes } from "../../catalogue/probes.ts";
import { pathsRunBy } from "../../formats/crontab.ts";
import { type Linkage, readLinkage } from "../../formats/elf.ts";
import { isSafeName } from "../../redact/values.ts";
import { memoize } from "../../util/memo.ts";
import { compact, unique } from "../../util/text.ts";
import type { Files } from "../files.ts";
import type { ReadContext } from "../read-context.ts";
import { mappedLibraries } from "./binaries.ts";
import { variablesIn } from "./launchers.ts";
import { isSystemPath, type RunningProcess } from "./program-target.ts";
import type { RunningProgram } from "./running-programs.ts";
import { foldersOfUnit } from "./systemd-units.ts";

/** A file that decides what a running program does, now or at its next start. */
export interface ServiceFile {
  path: string;
  use: "unit" | "configuration" | "library" | "helper" | "program" | "path" | "missing";
}

const CONFIGURATION = /(?:\.(?:conf|cfg|ini|env|toml|ya?ml)|\/(?:env|config|(?:config|settings)\.json))$/;
const LIBRARY = /\.(?:so(?:\.[\d.]+)?|node|py|[cm]?js|sh)$/;
const CONFIGURATION_FLAG = /^-.*(?:conf|settings|env-?file)/;
const CONFIGURATION_IN_ETC = /^(?:env|config)$|\.(?:conf|cfg|ini|env|json|toml|ya?ml)$/;
// EnvironmentFile=-/etc/default/app, or in a run script: . /etc/app.env
const SOURCED_FILE = /^[ \t]*(?:EnvironmentFile *= *-?|\. +|source +)"?(\/[^\s"]+)/gm;
// ExecStartPre=-/usr/local/bin/prepare
const EXEC_COMMAND = /^Exec\w+ *= *[-@:+!]*(.+)/gm;
const MAX_LIBRARIES = 200;

const linkageCacheOf = memoize((_files: Files) => new Map<string, Linkage>());

/** Labels each absolute path with its use, and drops the other paths. */
export function usedAs(use: ServiceFile["use"], paths: readonly (string | undefined)[]): ServiceFile[] {
  return unique(compact(paths)).flatMap((path) => (path.startsWith("/") ? { path, use } : []));
}

function firstGroups(text: string, pattern: RegExp): string[] {
  return Array.from(text.matchAll(pattern), ([, path = ""]) => path);
}

export function programsOfUnit(text: string): string[] {
  return firstGroups(text, EXEC_COMMAND).flatMap(pathsRunBy);
}

/** The libraries that every program loads, and those that `variable` adds as the value of LD_PRELOAD. */
export function preloadedLibraries(files: Files, variable = ""): string[] {
  const listed = files.read("/etc/ld.so.preload").value?.replace(/#.*/g, "") ?? "";
  return `${variable} ${listed}`.match(/\/[^\s:]+/g) ?? [];
}

function filesIn(folder: string, ending: RegExp, context: ReadContext): string[] {
  if (isSystemPath(`${folder}/`) || folder === "/") return [];
  const names = withinReach(context)
    .list(folder)
    .value?.filter((name) => ending.test(name));
  return context.truncate(names ?? [], MAX_LIBRARIES).map((name) => `${folder}/${name}`);
}

function settingsNamedAfter(name: string, context: ReadContext): string[] {
  const inFolder = filesIn(`/etc/${name}`, CONFIGURATION_IN_ETC, context);
  return [`/etc/default/${name}`, `/etc/${name}.conf`, `/etc/${name}.env`, ...inFolder];
}

/** For files that matter only if the tenant can reach them. Under --root our permissions are not the tenant's. */
export function withinReach({ files, isLive }: ReadContext): Files {
  return isLive ? files.ignoring("denied", "the tenant can neither read nor write in a folder that is denied") : files;
}

export function isService({ via, status }: RunningProgram): boolean {
  return !["stock", "runner", "bystander"].includes(via) && status !== "self";
}

/** The configuration files that a program's arguments name. */
function settingsInArguments({ argv, cwd, pid }: RunningProcess, context: ReadContext): string[] {
  // The arguments from here on belong to a command that it starts, which may be this scan.
  const end = argv.findIndex((word) => word === "--" || word.includes("guestscope"));
  return argv.slice(1, end < 0 ? undefined : end).flatMap((word, i) => {
    // --config=app.yaml, or --config app.yaml. The slice starts at 1, so argv[i] is the word before.
    const { flag = argv[i] ?? "", value = word } = /^(?<flag>-[\w-]+)=(?<value>.*)/.exec(word)?.groups ?? {};
    if (!CONFIGURATION_FLAG.test(flag) && !CONFIGURATION.test(value)) return [];
    if (cwd || value.startsWith("/")) return posix.resolve(cwd ?? "/", value);
    if (!value.startsWith("-")) context.recordOutcome({ status: "denied", path: `/proc/${pid}/cwd` });
    return [];
  });
}

/** A service's unit and environment files, and the configuration that its arguments name or that is named after it. */
export function settingsOf(program: RunningProgram, context: ReadContext): ServiceFile[] {
  if (!isService(program)) return [];
  const { launcher, name } = program.process;
  const files = withinReach(context);
  const sourced = firstGroups(launcher?.text ?? "", SOURCED_FILE);
  const given = settingsInArguments(program.process, context);
  const names = unique([name, ...(launcher ? [launcher.name.replace(/\.service$/, "")] : [])]).filter(isSafeName);
  const usual = names.flatMap((service) => settingsNamedAfter(service, context));
  const expanded = sourced.flatMap((pattern) => files.expand(pattern).value ?? []);
  return [...usedAs("unit", launcher?.paths ?? []), ...usedAs("configuration", [...expanded, ...given, ...usual])];
}

/** Most programs need the same few libraries, so each is read once. */
function linkageOf(file: string, files: Files): Linkage {
  const known = linkageCacheOf(files);
  const linkage =
    known.get(file) ?? files.withOpenFile(file, (readAt) => readLinkage((at, length) => readAt(at, length).value));
  known.set(file, linkage);
  return linkage;
}

function findLibrary(name: string, searched: ReadonlySet<string>, files: Files): string | undefined {
  const folders = [...searched, ...probes.access.libraryFolders];
  const places = name.startsWith("/") ? [name] : folders.map((folder) => `${folder}/${name}`);
  const found = places.find((place) => place.startsWith("/") && files.stat(place).value);
  return found && posix.normalize(found);
}

/**
 * Repeats the dynamic loader's search, since another user's memory map cannot be read.
 * The folders that it searches are returned too: whoever can write one can put a library there.
 */
function linkedLibraries({ path, openAs, process }: RunningProgram, context: ReadContext): string[] {
  const { files } = context;
  const variables = Object.fromEntries(variablesIn(process.launcher?.text ?? ""));
  const queue = new Set(compact([openAs && path, ...preloadedLibraries(files, variables.LD_PRELOAD)]));
  const searched = new Set(compact(variables.LD_LIBRARY_PATH?.split(":") ?? []));
  for (const file of queue) {
    if (queue.size > MAX_LIBRARIES) break;
    const { needed, folders } = linkageOf(file, files);
    for (const folder of folders) searched.add(posix.normalize(folder.replace(/\$\{?ORIGIN\}?/, posix.dirname(file))));
    for (const library of compact(needed.map((name) => findLibrary(name, searched, files)))) queue.add(library);
  }
  return [...context.truncate([...queue], MAX_LIBRARIES), ...searched];
}

/** Every file that decides what a service does: its program, settings, helpers and libraries. */
export function filesOf(program: RunningProgram, context: ReadContext): ServiceFile[] {
  const { path, process, followed } = program;
  const { launcher, pid, exe } = process;
  // Without its program, neither its libraries nor the code that it loads can be known.
  if (program.via === "unknown") context.recordOutcome({ status: "denied", path: `/proc/${pid}/exe` });
  const programFolder = posix.dirname(path ?? "/");
  // Plugins, which are loaded by computed names, usually lie in a lib folder near the program.
  const nearby = [posix.join(programFolder, "lib")];
  if (/^\/(?:opt|srv)\/.+\/bin$/.test(programFolder)) nearby.push(`${posix.dirname(programFolder)}/lib`);
  const libraries = [
    ...mappedLibraries(pid, context.files),
    ...linkedLibraries(program, context),
    ...(followed?.paths ?? []),
    ...nearby.flatMap((folder) => filesIn(folder, LIBRARY, context)),
  ];
  const overrides = launcher?.manager === "systemd" ? foldersOfUnit(launcher.name, context.files) : [];
  return [
    ...usedAs("program", [path]),
    ...settingsOf(program, context),
    ...usedAs("unit", overrides),
    ...usedAs("helper", [exe, ...programsOfUnit(launcher?.text ?? "")]),
    ...usedAs("library", libraries),
  ];
}
