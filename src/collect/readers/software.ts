import { posix } from "node:path";
import { probes, type SourceSpec } from "../../catalogue/probes.ts";
import { apkVersion, condaVersion, dpkgVersion, rpmVersion } from "../../formats/package-database.ts";
import { redactPath } from "../../redact/values.ts";
import { IMAGE, INSTALLED, type InstalledProgram } from "../../sources/software.ts";
import { baseName, compact } from "../../util/text.ts";
import type { Files } from "../files.ts";
import { inHomes } from "../homes.ts";
import { isSystemPath } from "../programs/program-target.ts";
import type { ReadContext } from "../read-context.ts";
import { programsOnPath } from "./path-programs.ts";

/** An entry of probes/software.yaml. */
interface Sought {
  name: string;
  commands: string[];
  packages: string[];
  versionFiles?: Record<string, string | undefined>;
}

type VersionOf = (name: string) => string | undefined;

const { runtimes, browsers, containerTools, browserFolders, imageBuilders } = probes.software;
const SOUGHT: [InstalledProgram["kind"], Sought[]][] = [
  ["runtime", runtimes],
  ["browser", browsers],
  ["container-tool", containerTools],
];
/** In the order of the source's paths. */
const DATABASE_FORMATS = [dpkgVersion, apkVersion, rpmVersion];
const MAX_DATABASE_BYTES = 64 * 1024 * 1024;
/** The last version in a path, as in /opt/node-v22.1.0/bin/node, /usr/bin/python3.11 or /nix/store/HASH-go-1.23.4/bin/go. */
const VERSION_IN_PATH = /.*[/a-z-](\d{1,3}(?:\.\d{1,4}){1,3})(?=$|[/-])/;
const BUNDLED_BROWSERS = { chrom: "Chromium", firefox: "Firefox", webkit: "WebKit" };

/** Looks versions up in the first of the databases that exists. It is read only if a version is asked for. */
function systemDatabase(paths: readonly string[], files: Files): VersionOf {
  const index = paths.findIndex((path) => files.stat(path).value);
  const path = paths[index];
  let text: string | undefined;
  return (name) => {
    if (!path) return undefined;
    const bytes = Math.min(files.stat(path).value?.size ?? 0, MAX_DATABASE_BYTES);
    text ??= files.readAt(path, 0, bytes).value?.toString("latin1") ?? "";
    return DATABASE_FORMATS[index]?.(text, name);
  };
}

function withNames(text: string, program: string): string {
  return text.replace("PROGRAM", program).replace("NUMBER", /\d+$/.exec(program)?.[0] ?? "");
}

/** If a glob matches several files, as with several Rust toolchains, it is not known which is in use. */
function statedVersion({ versionFiles = {} }: Sought, real: string, files: Files): string | undefined {
  for (const [name, pattern = ""] of Object.entries(versionFiles)) {
    const [path, other] = files.expand(posix.join(real, "../..", withNames(name, baseName(real)))).value ?? [];
    const text = path && !other && files.stat(path).value?.isFile() && files.read(path, MAX_DATABASE_BYTES).value;
    const parts = text && new RegExp(pattern, "m").exec(text)?.slice(1);
    if (parts) return parts.join(".");
  }
  return undefined;
}

function versionOf(sought: Sought, real: string, inSystem: VersionOf, files: Files): string | undefined {
  // Only a program in the system's own folders can be the one that its database describes.
  const isPackaged = isSystemPath(real) || /^\/(?:opt\/google|usr\/share)\//.test(real);
  const condaFiles = isPackaged ? [] : (files.list(posix.join(real, "../../conda-meta")).value ?? []);
  for (const name of sought.packages.map((each) => withNames(each, baseName(real)))) {
    const version = isPackaged ? inSystem(name) : condaVersion(condaFiles, name);
    if (version) return version;
  }
  return statedVersion(sought, real, files) ?? VERSION_IN_PATH.exec(real)?.[1];
}

function bundledBrowsers(context: ReadContext, files: Files): string[] {
  return inHomes(browserFolders, context).flatMap((folder) => {
    const names = files.list(folder).value ?? [];
    return Object.entries(BUNDLED_BROWSERS).flatMap(([start, name]) => {
      const found = names.find((each) => each.startsWith(start));
      return found ? INSTALLED.format({ kind: "browser", name, path: redactPath(`${folder}/${found}`) }) : [];
    });
  });
}

function imageRecord(databases: readonly string[], files: Files): string {
  const dateOf = (path = ""): string | undefined => {
    const date = new Date(files.stat(path).value?.mtimeMs ?? 0).toISOString().slice(0, 10);
    // A reproducible image dates every file to the start of Unix time.
    return date > "1991" ? date : undefined;
  };
  const [marker, base] = Object.entries(imageBuilders).find(([path]) => files.stat(path).value) ?? [];
  return IMAGE.format({ base, based: marker && dateOf(marker), packaged: compact(databases.map(dateOf))[0] });
}

export async function readSoftware(given: ReadContext, { paths }: SourceSpec): Promise<string[]> {
  const context = given.ignoring("denied", "the tenant cannot run a program in a folder that is denied");
  const { files, environment } = context;
  const onPath = await context.shared(programsOnPath);
  const inSystem = systemDatabase(paths, files);
  const commands = new Set(SOUGHT.flatMap(([, list]) => list.flatMap((each) => each.commands)));
  const order = environment?.PATH?.split(":").map((folder) => files.realPath(folder)) ?? [];
  const rank = (path: string): number => order.indexOf(posix.dirname(path)) >>> 0;
  // The first on the PATH is the one that the tenant's commands get.
  const candidates = onPath.filter((path) => commands.has(baseName(path))).sort((a, b) => rank(a) - rank(b));
  const programs = SOUGHT.flatMap(([kind, list]) =>
    list.flatMap((sought) => {
      const path = candidates.find(
        (each) => sought.commands.includes(baseName(each)) && files.stat(each).value?.isFile(),
      );
      if (!path) return [];
      const version = versionOf(sought, files.realPath(path) ?? path, inSystem, files)?.slice(0, 24);
      return INSTALLED.format({ kind, name: sought.name, version, path: redactPath(path) });
    }),
  );
  return compact([...programs, ...bundledBrowsers(context, files), imageRecord(paths, files)]);
}
