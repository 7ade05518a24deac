import { posix } from "node:path";
import { classifyProgram } from "../../process/program-class.ts";
import { ancestorsOf } from "../../process/tree.ts";
import { baseName, splitWords } from "../../util/text.ts";
import type { Files } from "../files.ts";
import type { ReadContext } from "../read-context.ts";
import type { ChosenProcess } from "./process-table.ts";
import { type Unit, unitFiles, unitOf } from "./systemd-units.ts";

/** The systemd unit or supervisor entry that starts a process. `text` is not redacted, and is never stored. */
export interface Launcher {
  manager: "systemd" | "supervisor" | "s6" | "runit";
  name: string;
  /** The entry's file, then any drop-in files. */
  paths: string[];
  text: string;
}

const SUPERVISOR_FILES = ["/etc/supervisord.conf", "/etc/supervisor/supervisord.conf"];
const MAX_FILE_BYTES = 256 * 1024;
// /usr/bin/supervisord, or python -m supervisor.supervisord
const SUPERVISORD = /(?:^|\/)supervisor(?:\.supervisor)?d$/;

/** Resolves a path in a process's arguments. Its cwd link, which may be denied, is read only for a relative path. */
function resolvedFor(pid: number, path: string, files: Files): string | undefined {
  const folder = path.startsWith("/") ? "/" : files.link(`/proc/${pid}/cwd`).value;
  return folder && posix.resolve(folder, path);
}

/** The `[program:NAME]` sections in the configuration of a running supervisord. */
function supervisorEntries({ argv, pid }: ChosenProcess, files: Files): Launcher[] {
  // supervisord -n -c /etc/supervisord.conf
  const given = /(?:^| )(?:-c ?|--configuration[ =])(\S+)/.exec(argv.slice(1).join(" "))?.[1];
  const main = given ? resolvedFor(pid, given, files) : SUPERVISOR_FILES.find((path) => files.stat(path).value);
  if (!main) return [];
  const read = (path: string): string => files.read(path, MAX_FILE_BYTES).value ?? "";
  // files = conf.d/*.conf
  const included = splitWords(/^files *[=:](.*)/m.exec(read(main))?.[1] ?? "").flatMap(
    (pattern) => files.expand(posix.resolve(posix.dirname(main), pattern)).value ?? [],
  );
  return [main, ...included].flatMap((path) =>
    read(path)
      .split(/^(?=\[)/m)
      .flatMap((text): Launcher | [] => {
        const name = /^\[program:(.+)\]/.exec(text)?.[1];
        return name ? { manager: "supervisor", name, paths: [path], text } : [];
      }),
  );
}

/** The entry whose command matches a child of supervisord. Undefined if several match. */
function entryFor(child: ChosenProcess, entries: readonly Launcher[]): Launcher | undefined {
  // command = /usr/bin/node server.js
  const commandOf = ({ text }: Launcher): string[] => splitWords(/^command *[=:](.*)/m.exec(text)?.[1] ?? "");
  const words = child.argv.map(baseName);
  const programNames = [child.name, ...words.slice(0, 2)];
  const sameProgram = entries.filter((entry) => programNames.includes(baseName(commandOf(entry)[0] ?? "")));
  const sameCommand = sameProgram.filter((entry) => commandOf(entry).every((word) => words.includes(baseName(word))));
  if (sameCommand.length === 1) return sameCommand[0];
  // A process that replaced its arguments with a title can be matched only by its program.
  return child.argv.length === 1 && sameProgram.length === 1 ? sameProgram[0] : undefined;
}

/** The `run` script of an s6 or runit service. `parent` is s6-supervise or runsv, and `scanner` is its parent. */
function runScript(parent: ChosenProcess, scanner: ChosenProcess | undefined, files: Files): Launcher | undefined {
  const name = parent.argv[1] ?? "";
  const scanFolder = scanner?.argv.slice(1).find((word) => word.startsWith("/"));
  const links = scanFolder ? files.ignoring("denied", "the scanner's arguments name the same folder") : files;
  const folder = links.link(`/proc/${parent.pid}/cwd`).value ?? (scanFolder && posix.resolve(scanFolder, name));
  const text = folder && files.read(`${folder}/run`, MAX_FILE_BYTES).value;
  if (!text) return undefined;
  return { manager: parent.name === "runsv" ? "runit" : "s6", name: baseName(name), paths: [`${folder}/run`], text };
}

function systemdUnit(unit: Unit, files: Files): Launcher | undefined {
  const paths = unitFiles(unit, files);
  if (!paths) return undefined;
  const text = paths.map((path) => files.read(path, MAX_FILE_BYTES).value).join("\n");
  return { manager: "systemd", name: unit.name, paths, text };
}

/** The entry of the nearest supervisor above a process, or else its systemd unit. */
export function launcherOf(
  process: ChosenProcess,
  table: readonly ChosenProcess[],
  context: ReadContext,
): Launcher | undefined {
  const { files } = context;
  // A service manager started the process, so an entry exists, and what it names is not known.
  const notFound = (): undefined =>
    context.recordOutcome({ status: "masked", note: `the entry that starts PID ${process.pid} was not found` });
  const ancestors = ancestorsOf(process, new Map(table.map((each) => [each.pid, each])));
  for (const [i, parent] of ancestors.entries()) {
    // A process in a login session was started by a person, even if a supervisor started sshd.
    if (classifyProgram(parent.name) === "login") return undefined;
    if (["s6-supervise", "runsv"].includes(parent.name))
      return runScript(parent, ancestors[i + 1], files) ?? notFound();
    if (parent.argv.slice(0, 3).some((word) => SUPERVISORD.test(word)))
      return entryFor(ancestors[i - 1] ?? process, supervisorEntries(parent, files)) ?? notFound();
  }
  const unit = unitOf(process.pid, files);
  if (!unit) return undefined;
  // A unit that holds PID 1 started the whole box, so its file is on the host.
  const isTheHosts = (): boolean => unitOf(1, files)?.name === unit.name;
  return systemdUnit(unit, files) ?? (isTheHosts() ? undefined : notFound());
}

/** The variables that an entry sets, in lines such as `Environment=PORT=80 MODE="a b"` or `export PORT=80`. */
export function variablesIn(text: string): [name: string, value: string][] {
  const settings = text
    .replace(/^[ \t]*[#;].*/gm, "")
    .matchAll(/(?<![\w.$/-])([A-Z_][A-Z0-9_]+|[a-z]+_proxy)=("[^"\n]*"|'[^'\n]*'|[^\s,;"']*)/g);
  return Array.from(settings, ([, name = "", value = ""]) => [name, value.replace(/^["']|["']$/g, "")]);
}
