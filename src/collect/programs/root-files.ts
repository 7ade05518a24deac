import { probes } from "../../catalogue/probes.ts";
import { foldersOnPath, pathsRunBy, rootCommands } from "../../formats/crontab.ts";
import type { Files } from "../files.ts";
import type { ReadContext } from "../read-context.ts";
import { preloadedLibraries, programsOfUnit, type ServiceFile, usedAs, withinReach } from "./service-files.ts";

const { rootFiles, rootPath, unitFolders, ownUnitFolder, crontabs, rootCrontabs } = probes.access;

/** The path, and if it is a folder, what is in it. */
function withContents(path: string, files: Files): string[] {
  const inside = files.stat(path).value?.isDirectory() ? files.expand(`${path}/*`).value : [];
  return [path, ...(inside ?? [])];
}

function textsAt(patterns: readonly string[], files: Files): string[] {
  return patterns
    .flatMap((pattern) => files.expand(pattern).value ?? [])
    .flatMap((path) => (files.stat(path).value?.isFile() && files.read(path).value) || []);
}

/** The units that were installed on this box, with their drop-ins and what they run. A masked one is a link to /dev/null. */
function ownUnits(files: Files): ServiceFile[] {
  const entries = (files.expand(`${ownUnitFolder}/*`).value ?? []).filter(
    (path) => !files.stat(path).value?.isCharacterDevice(),
  );
  const paths = entries.flatMap((path) => (path.endsWith(".d") ? withContents(path, files) : path));
  const programs = entries
    .filter((path) => path.endsWith(".service"))
    .map((path) => textsAt([path, `${path}.d/*.conf`], files).join("\n"))
    .filter((text) => !/^(?:User *= *(?!root$|0$)\S|DynamicUser *= *(?:yes|true))/m.test(text))
    .flatMap(programsOfUnit);
  return [...usedAs("unit", paths), ...usedAs("program", programs)];
}

/** The files that root runs or reads, whichever services are running now. Some of them may not exist. */
export function filesOfRoot(context: ReadContext): ServiceFile[] {
  const files = withinReach(context);
  // Root's own crontab is closed on every box. The system's are normally open, so a refusal of those is recorded.
  const [system, own] = [textsAt(crontabs, context.files), textsAt(rootCrontabs, files)];
  const commands = [
    ...system.flatMap((text) => rootCommands(text, "system")),
    ...own.flatMap((text) => rootCommands(text, "root's own")),
  ];
  const searched = [...system, ...own, ...textsAt(["/etc/environment"], files)].flatMap(foldersOnPath);
  return [
    ...usedAs(
      "configuration",
      rootFiles.flatMap((path) => withContents(path, files)),
    ),
    ...usedAs(
      "program",
      commands.flatMap(pathsRunBy).flatMap((path) => withContents(path, files)),
    ),
    ...usedAs("library", preloadedLibraries(context.files)),
    ...usedAs("unit", unitFolders),
    ...ownUnits(context.files),
    ...usedAs("path", [...rootPath, ...searched]),
  ];
}
