import { probes } from "../../catalogue/probes.ts";
import { unique } from "../../util/text.ts";
import type { Files } from "../files.ts";

export interface Unit {
  name: string;
  /** It belongs to a user's own systemd, whose files are not searched. */
  isUserUnit: boolean;
}

/** The service that a process is in, from a line of its cgroup file such as `0::/system.slice/app.service`. */
export function unitOf(pid: number, files: Files): Unit | undefined {
  const cgroups = files.read(`/proc/${pid}/cgroup`).value ?? "";
  const name = /\/([\w@:.\\-]+\.service)(?:\/[^.\n]*)?$/m.exec(cgroups)?.[1];
  if (!name || name.startsWith("user@")) return undefined;
  return { name, isUserUnit: /\/user@\d+\.service\//.test(cgroups) };
}

/** The unit's own name and its template's: `app@1.service` and `app@.service`. */
function fileNames(name: string): string[] {
  return unique([name, name.replace(/@.*/, "@.service")]);
}

/** The folders that can override a unit: for `app-web.service`, its own, `app-.service.d` and `service.d`. */
function dropInNames(name: string): string[] {
  const dashes = name.replace(/@.*/, "").matchAll(/-/g);
  const prefixes = Array.from(dashes, ({ index }) => `${name.slice(0, index)}-.service`);
  return [...fileNames(name), ...prefixes, "service"].map((each) => `${each}.d`);
}

/** The folders of systemd's search path that exist. One that is a link to another is left out. */
function unitFolders(files: Files): string[] {
  const existing = probes.access.unitFolders.filter((folder) => files.stat(folder).value);
  const realPaths = existing.map((folder) => files.realPath(folder));
  return existing.filter((_, i) => realPaths.indexOf(realPaths[i]) === i);
}

function dropInFolders(name: string, folders: readonly string[], files: Files): string[] {
  const paths = folders.flatMap((folder) => dropInNames(name).map((dropIn) => `${folder}/${dropIn}`));
  return paths.filter((path) => files.stat(path).value);
}

/** A unit's file, then its drop-in files. Undefined if it has no file. */
export function unitFiles({ name, isUserUnit }: Unit, files: Files): string[] | undefined {
  if (isUserUnit) return undefined;
  const folders = unitFolders(files);
  const main = fileNames(name)
    .flatMap((file) => folders.map((folder) => `${folder}/${file}`))
    .find((path) => files.stat(path).value?.isFile());
  if (!main) return undefined;
  return [
    main,
    ...dropInFolders(name, folders, files).flatMap((folder) => files.expand(`${folder}/*.conf`).value ?? []),
  ];
}

/** The folders in which a new file would change a unit. */
export function foldersOfUnit(name: string, files: Files): string[] {
  const folders = unitFolders(files);
  return [...folders, ...dropInFolders(name, folders, files)];
}
