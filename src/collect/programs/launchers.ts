import { posix } from "node:path";
import { classifyProgram } from "../../process/program-class.ts";
import { ancestorsOf } from "../../process/tree.ts";
import { baseName, splitWords, unique } from "../../util/text.ts";
import type { Files } from "../files.ts";
import type { ChosenProcess } from "./process-table.ts";
/** The unit or supervisor entry that starts a process. Its text stays in memory. */
export interface Launcher {
  manager: "systemd" | "supervisor" | "s6" | "runit";
  name: string;
  /** The entry's file, then any that add to it. */
  paths: string[];
  text: string;
}

const UNIT_FOLDERS = ["/etc", "/run", "/usr/local/lib", "/usr/lib", "/lib"].map((top) => `${top}/systemd/system`);
const SUPERVISOR_FILES = ["/etc/supervisord.conf", "/etc/supervisor/supervisord.conf"];
const FILE_BYTES = 256 * 1024;

function systemdUnit({ pid }: ChosenProcess, files: Files): Launcher | undefined {
  const groups = files.read(`/proc/${pid}/cgroup`).value ?? "";
  const name = /\/([\w@:.\\-]+\.service)(?:\/[^.\n]*)?$/m.exec(groups)?.[1];
  if (!name || name.startsWith("user@")) return undefined;
  const places = ["/run/systemd/transient", ...UNIT_FOLDERS].flatMap((folder) =>
    unique([name, name.replace(/@.*/, "@.service")]).map((file) => `${folder}/${file}`),
  );
  const main = places.find((path) => files.stat(path).value?.isFile());
  if (!main) return undefined;
  const paths = [
    main,
    ...places.flatMap((path) => (path.startsWith("/lib/") ? [] : (files.expand(`${path}.d/*.conf`).value ?? []))),
  ];
  return { manager: "systemd", name, paths, text: paths.map((path) => files.read(path, FILE_BYTES).value).join("\n") };
}

/** A path that a process was given. Its working folder is asked for only if the path is relative. */
function resolvedFor(pid: number, path: string, files: Files): string | undefined {
  const folder = path.startsWith("/") ? "/" : files.link(`/proc/${pid}/cwd`).value;
  return folder && posix.resolve(folder, path);
}

function supervisorEntry(child: ChosenProcess, { argv, pid }: ChosenProcess, files: Files): Launcher | undefined {
  const given = /(?:^| )(?:-c ?|--configuration[ =])(\S+)/.exec(argv.slice(1).join(" "))?.[1];
  const main = given ? resolvedFor(pid, given, files) : SUPERVISOR_FILES.find((path) => files.stat(path).value);
  if (!main) return undefined;
  const read = (path: string): string => files.read(path, FILE_BYTES).value ?? "";
  const included = splitWords(/^files *[=:](.*)/m.exec(read(main))?.[1] ?? "").flatMap(
    (pattern) => files.expand(posix.resolve(posix.dirname(main), pattern)).value ?? [],
  );
  const entries = [main, ...included].flatMap((path) =>
    read(path)
      .split(/^(?=\[)/m)
      .flatMap((text): Launcher | [] => {
        const name = /^\[program:(.+)\]/.exec(text)?.[1];
        return name ? { manager: "supervisor", name, paths: [path], text } : [];
      }),
  );
  const commandOf = ({ text }: Launcher): string[] => splitWords(/^command *[=:](.*)/m.exec(text)?.[1] ?? "");
  const running = child.argv.map(baseName);
  const named = entries.filter((entry) =>
    [child.name, ...running.slice(0, 2)].includes(baseName(commandOf(entry)[0] ?? "")),
  );
  const exact = named.filter((entry) => commandOf(entry).every((word) => running.includes(baseName(word))));
  // Where several fit, none is named.
  return [exact, child.argv.length === 1 ? named : []].find(({ length }) => length === 1)?.[0];
}

function serviceFolder(parent: ChosenProcess, scanner: ChosenProcess | undefined, files: Files): Launcher | undefined {
  const name = parent.argv[1] ?? "";
  const top = scanner?.argv.slice(1).find((word) => word.startsWith("/"));
  const links = top ? files.ignoring("denied", "the scanner's arguments name the same folder") : files;
  const folder = links.link(`/proc/${parent.pid}/cwd`).value ?? (top && posix.resolve(top, name));
  const text = folder && files.read(`${folder}/run`, FILE_BYTES).value;
  return text
    ? { manager: parent.name === "runsv" ? "runit" : "s6", name: baseName(name), paths: [`${folder}/run`], text }
    : undefined;
}

export function launcherOf(
  process: ChosenProcess,
  table: readonly ChosenProcess[],
  files: Files,
): Launcher | undefined {
  const line = [process, ...ancestorsOf(process, new Map(table.map((each) => [each.pid, each])))];
  for (const [i, parent] of line.slice(1).entries()) {
    // What a person starts is not the supervisor's, though their sshd may be.
    if (classifyProgram(parent.name) === "login") return undefined;
    if (["s6-supervise", "runsv"].includes(parent.name)) return serviceFolder(parent, line[i + 2], files);
    if (parent.argv.slice(0, 3).some((word) => /(?:^|\/)supervisor(?:\.supervisor)?d$/.test(word)))
      return supervisorEntry(line[i] as ChosenProcess, parent, files);
  }
  return systemdUnit(process, files);
}

/** The variables that an entry sets, with their values. */
export function variablesIn(text: string): [name: string, value: string][] {
  const settings = text
    .replace(/^[ \t]*[#;].*/gm, "")
    .matchAll(/(?<![\w.$/-])([A-Z_][A-Z0-9_]+|[a-z]+_proxy)=("[^"\n]*"|'[^'\n]*'|[^\s,;"']*)/g);
  return Array.from(settings, ([, name = "", value = ""]) => [name, value.replace(/^["']|["']$/g, "")]);
}
