import { isBuiltin } from "node:module";
import { posix } from "node:path";
import { type Package, resolve as resolveEntry } from "resolve.exports";
import { compact, foldersAbove, unique } from "../../../util/text.ts";
import type { Files } from "../../files.ts";
import type { Folders } from "./folders.ts";
import type { Language, Load } from "./language.ts";

const ENDINGS = ["", ".js", ".mjs", ".cjs", ".ts", ".mts", ".tsx", "/index.js", "/index.ts"];
const STATIC_LOAD =
  /(?:\bfrom|\bimport|\b(?:__)?(?:import|require)\() ?["'`]([\w@./#:+~-]{1,200})["'`]|\b(?:import|require)\([\w`]|\bnew Worker\(|\._load\(|\bfork\([^)]/g;
/** Bundles also hold loads in comments and strings, and optional ones. Only these surely run. */
const TOP_LEVEL = /^(?:import |export |\} from$|(?:const|let|var) .{1,80} = $)/;
const COMMENT = /^\s*(?:\/\/|\* )/;
const MANIFEST_BYTES = 512 * 1024;

export interface Manifest {
  name?: unknown;
  version?: unknown;
  main?: unknown;
  exports?: unknown;
  imports?: unknown;
  dependencies?: unknown;
}

export function readManifest(folder: string, files: Files): Manifest {
  try {
    return JSON.parse(files.read(`${folder}/package.json`, MANIFEST_BYTES).value ?? "") ?? {};
  } catch {
    return {};
  }
}

export function nodePackageOf(file: string, folders: Folders): string | undefined {
  const installed = /^.*\/node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file)?.[0];
  return installed ?? foldersAbove(file).find((folder) => folders.has(`${folder}/package.json`));
}

function loadsIn(text: string): Load[] {
  return [...text.matchAll(STATIC_LOAD)].flatMap(({ 0: match, 1: name, index }): Load[] => {
    const before = text.slice(Math.max(0, index - 120), index);
    const line = `${before.slice(before.lastIndexOf("\n") + 1)}${/^(?:from|import )/.exec(match)?.[0] ?? ""}`;
    if (COMMENT.test(line) && (index < 120 || before.includes("\n"))) return [];
    if (line.startsWith("import type")) return [{ name, when: "types" }];
    return [{ name, when: TOP_LEVEL.test(line) ? "always" : match.startsWith("import(") ? "lazy" : "optional" }];
  });
}

/** The files that an entry of `exports` or `imports` gives to `import` and to `require`, since either may be in use. */
function mapped(manifest: Manifest, entry: string): string[] {
  return [false, true].flatMap((isRequire) => {
    try {
      return resolveEntry(manifest as Package, entry, { require: isRequire }) ?? [];
    } catch {
      // The package does not offer that entry in this way.
      return [];
    }
  });
}

export function javascript(folders: Folders): Language {
  const { files } = folders;
  const manifests = new Map<string, Manifest>();
  const manifestOf = (folder: string): Manifest => {
    if (!manifests.has(folder)) manifests.set(folder, readManifest(folder, files));
    return manifests.get(folder) as Manifest;
  };
  const asFile = (path: string): string | undefined =>
    // TypeScript names the file that it would emit.
    [...ENDINGS.map((ending) => path + ending), path.replace(/js$/, "ts")].find(
      (candidate) => folders.has(candidate) && files.stat(candidate).value?.isFile(),
    );
  const inPackage = (root: string, leaves: string[]): string[] | undefined => {
    const found = compact(leaves.map((leaf) => asFile(posix.join(root, leaf))));
    return found.length ? unique(found) : undefined;
  };

  function resolve({ name = "" }: Load, from: string): string[] | undefined {
    if (isBuiltin(name) || /^(?:bun|node)(?::|$)/.test(name)) return [];
    if (name.endsWith(".json")) return [];
    if (/^[./]/.test(name)) return inPackage("/", [posix.resolve(posix.dirname(from), name)]);
    if (name.startsWith("#")) {
      const own = nodePackageOf(from, folders);
      return own === undefined ? undefined : inPackage(own, mapped(manifestOf(own), name));
    }
    const [, packageName, rest = ""] = /^((?:@[^/]+\/)?[^/]+)(.*)/.exec(name) ?? [];
    const link = foldersAbove(from)
      .filter((folder) => folders.namesIn(folder).has("node_modules"))
      .map((folder) => posix.join(folder, "node_modules", packageName ?? ""))
      .find((folder) => folders.has(folder));
    // pnpm and workspaces link their packages.
    const root = link && files.followed(link);
    if (!root) return undefined;
    const { main } = manifestOf(root);
    return (
      inPackage(root, mapped(manifestOf(root), `.${rest}`)) ??
      inPackage(root, rest ? [rest] : [String(main ?? "index"), "index"])
    );
  }

  return { loadsIn, resolve, packageOf: (file) => nodePackageOf(file, folders), ending: /(?<!\.d)\.[cm]?[jt]sx?$/ };
}
