import { posix } from "node:path";
import { probes } from "../../catalogue/generated/probes.ts";
import type { Linkage } from "../../formats/elf.ts";
import { readLinkage } from "../../formats/elf.ts";
import { isPlainName } from "../../redact/values.ts";
import { memoize } from "../../util/memo.ts";
import { compact, unique } from "../../util/text.ts";
import type { Files } from "../files.ts";
import type { ReadContext } from "../read-context.ts";
import { variablesIn } from "./launchers.ts";
import type { RunningProcess } from "./program-target.ts";
import { isSystemPath } from "./program-target.ts";
import { mappedLibraries, type RunningProgram } from "./running-programs.ts";

/** A file that decides what a running program does, now or at its next start. */
export interface ServiceFile {
  path: string;
  use: "unit" | "configuration" | "library" | "helper" | "program";
}

const CONFIGURATION = /(?:\.(?:conf|cfg|ini|env|toml|ya?ml)|\/(?:env|config|(?:config|settings)\.json))$/;
const LIBRARY = /\.(?:so(?:\.[\d.]+)?|node|py|[cm]?js|sh)$/;
const MAX_LIBRARIES = 200;

export function usedAs(use: ServiceFile["use"], paths: readonly (string | undefined)[]): ServiceFile[] {
  return unique(compact(paths)).flatMap((path) => (path.startsWith("/") ? { path, use } : []));
}

function captured(text: string, pattern: RegExp): string[] {
  return Array.from(text.matchAll(pattern), ([, path = ""]) => path);
}

function filesIn(folder: string, ending: RegExp, files: Files): string[] {
  const names = isSystemPath(`${folder}/`) || folder === "/" ? [] : (files.list(folder).value ?? []);
  return names
    .filter((name) => ending.test(name))
    .slice(0, MAX_LIBRARIES)
    .map((name) => `${folder}/${name}`);
}

function settingsNamedAfter(name: string): string[] {
  return [`/etc/default/${name}`, `/etc/${name}.conf`, `/etc/${name}.env`];
}

/** For looking at files that matter only if the tenant can get to them. In a tree, our rights are not the tenant's. */
export function withinReach({ files, isLive }: ReadContext): Files {
  return isLive ? files.ignoring("denied", "the tenant can neither read nor write behind a closed folder") : files;
}

export function isService({ via, status }: RunningProgram): boolean {
  return !["stock", "runner", "bystander"].includes(via) && status !== "self";
}

/** The configuration files that a program's arguments name. */
function settingsInArguments({ argv, cwd, pid }: RunningProcess, context: ReadContext): string[] {
  // What follows is the command that it starts, which may be ours.
  const end = argv.findIndex((word) => word === "--" || word.includes("guestscope"));
  return argv.slice(1, end < 0 ? undefined : end).flatMap((word, i) => {
    const [, flag = argv[i] ?? "", value = word] = /^(-[\w-]+)=(.*)/.exec(word) ?? [];
    if (!/^-.*(?:conf|settings|env-?file)/.test(flag) && !CONFIGURATION.test(value)) return [];
    if (cwd || value.startsWith("/")) return posix.resolve(cwd ?? "/", value);
    if (!value.startsWith("-")) context.recordOutcome({ status: "denied", path: `/proc/${pid}/cwd` });
    return [];
  });
}

/** Its unit, the files that the unit takes variables from, and the configuration that it names or that is named after it. */
export function settingsOf(program: RunningProgram, context: ReadContext): ServiceFile[] {
  if (!isService(program)) return [];
  const { launcher, name } = program.process;
  const files = withinReach(context);
  const sourced = captured(launcher?.text ?? "", /^[ \t]*(?:EnvironmentFile *= *-?|\. +|source +)"?(\/[^\s"]+)/gm);
  const given = settingsInArguments(program.process, context);
  const names = unique([name, ...(launcher ? [launcher.name.replace(/\.service$/, "")] : [])]).filter(isPlainName);
  const usual = names.flatMap((own) => [
    ...settingsNamedAfter(own),
    ...filesIn(`/etc/${own}`, /^(?:env|config)$|\.(?:conf|cfg|ini|env|json|toml|ya?ml)$/, files),
  ]);
  const expanded = sourced.flatMap((pattern) => files.expand(pattern).value ?? []);
  return [...usedAs("unit", launcher?.paths ?? []), ...usedAs("configuration", [...expanded, ...given, ...usual])];
}

const linkagesReadBy = memoize((_files: Files) => new Map<string, Linkage>());

/** Most programs need the same few libraries, so each is read once. */
function linkageOf(file: string, files: Files): Linkage {
  const known = linkagesReadBy(files);
  const linkage =
    known.get(file) ?? files.withOpenFile(file, (readAt) => readLinkage((at, length) => readAt(at, length).value));
  known.set(file, linkage);
  return linkage;
}

/** Another user's maps are closed to us, so the loader's own search is followed. Its folders count too. */
function linkedLibraries({ path, openAs, process }: RunningProgram, { files }: ReadContext): string[] {
  const variables = Object.fromEntries(variablesIn(process.launcher?.text ?? ""));
  const preloaded = `${variables.LD_PRELOAD ?? ""} ${files.read("/etc/ld.so.preload").value ?? ""}`.match(/\/[^\s:]+/g);
  const queue = new Set(compact([openAs && path, ...(preloaded ?? [])]));
  const searched = new Set(compact(variables.LD_LIBRARY_PATH?.split(":") ?? []));
  for (const file of queue) {
    if (queue.size > MAX_LIBRARIES) break;
    const { needed, folders } = linkageOf(file, files);
    for (const folder of folders) searched.add(posix.normalize(folder.replace(/\$\{?ORIGIN\}?/, posix.dirname(file))));
    for (const name of needed) {
      const places = name.startsWith("/")
        ? [name]
        : [...searched, ...probes.access.libraryFolders].map((folder) => `${folder}/${name}`);
      const found = places.find((place) => place.startsWith("/") && files.stat(place).value);
      if (found) queue.add(posix.normalize(found));
    }
  }
  return [...queue, ...searched];
}

export function filesOf(program: RunningProgram, context: ReadContext): ServiceFile[] {
  if (!isService(program)) return [];
  const { path, process, followed } = program;
  const { launcher, pid, exe } = process;
  // Without its program, neither its libraries nor the code that it loads can be known.
  if (program.via === "unknown") context.recordOutcome({ status: "denied", path: `/proc/${pid}/exe` });
  const home = posix.dirname(path ?? "/");
  // What it loads by a name that it computes usually lies in a folder of its own.
  const nearby = [
    posix.join(home, "lib"),
    ...(/^\/(?:opt|srv)\/.+\/bin$/.test(home) ? [`${posix.dirname(home)}/lib`] : []),
  ];
  const libraries = [
    ...mappedLibraries(pid, context.files),
    ...linkedLibraries(program, context),
    ...(followed?.paths ?? []),
    ...nearby.flatMap((folder) => filesIn(folder, LIBRARY, withinReach(context))),
  ];
  const overrides =
    launcher?.manager === "systemd" ? ["/etc/systemd/system", `/etc/systemd/system/${launcher.name}.d`] : [];
  return [
    ...usedAs("program", [path]),
    ...settingsOf(program, context),
    ...usedAs("unit", overrides),
    ...usedAs("helper", [exe, ...captured(launcher?.text ?? "", /^Exec\w+ *= *[-@:+!]*(\/\S+)/gm)]),
    ...usedAs("library", libraries),
  ];
}
