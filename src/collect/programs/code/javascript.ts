import { isBuiltin } from "node:module";
import { posix } from "node:path";
import { type Package, resolve as resolveEntry } from "resolve.exports";
import { unlessItThrows } from "../../../util/errors.ts";
import { compact, foldersAbove, unique } from "../../../util/text.ts";
import type { Files } from "../../files.ts";
import type { Folders } from "./folders.ts";
import type { Language, Load } from "./language.ts";

const ENDINGS = ["", ".js", ".mjs", ".cjs", ".ts", ".mts", ".tsx", "/index.js", "/index.ts"];
/** `from "x"`, `import "x"`, `import("x")`, `require("x")`, or a computed load such as `require(name)`. */
const LOAD =
  /(?:\bfrom|\bimport|\b(?:__)?(?:import|require)\() ?["'`]([\w@./#:+~-]{1,200})["'`]|\b(?:import|require)\([\w`]|\bnew Worker\(|\._load\(|\bfork\([^)]/g;
/** How a line starts if its load is certain to run. Any other load may be optional, or inside a string. */
const TOP_LEVEL = /^(?:import |export |\} from$|(?:const|let|var) .{1,80} = $)/;
const COMMENT = /^\s*(?:\/\/|\* )/;
const MANIFEST_BYTES = 512 * 1024;
const LOOK_BEHIND_LENGTH = 120;

/** A package.json. It is not validated, so a field may hold anything. */
interface Manifest {
  name?: unknown;
  version?: unknown;
  main?: unknown;
  dependencies?: unknown;
}

export function readManifest(folder: string, files: Files): Manifest {
  return unlessItThrows(() => JSON.parse(files.read(`${folder}/package.json`, MANIFEST_BYTES).value ?? "")) ?? {};
}

export function nodePackageOf(file: string, folders: Folders): string | undefined {
  const installed = /^.*\/node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file)?.[0];
  return installed ?? foldersAbove(file).find((folder) => folders.has(`${folder}/package.json`));
}

/** `line` is the load's line, up to the end of any `from` or `import` keyword that starts `match`. */
function whenOf(line: string, match: string): Load["when"] {
  if (line.startsWith("import type")) return "types";
  if (TOP_LEVEL.test(line)) return "always";
  return match.startsWith("import(") ? "lazy" : "optional";
}

function loadsIn(text: string): Load[] {
  return [...text.matchAll(LOAD)].flatMap((load) => {
    const [match, name] = load;
    const before = text.slice(Math.max(0, load.index - LOOK_BEHIND_LENGTH), load.index);
    const hasLineStart = load.index < LOOK_BEHIND_LENGTH || before.includes("\n");
    const keyword = /^(?:from|import )/.exec(match)?.[0] ?? "";
    const line = before.slice(before.lastIndexOf("\n") + 1) + keyword;
    return hasLineStart && COMMENT.test(line) ? [] : { name, when: whenOf(line, match) };
  });
}

/** The files that an entry of `exports` or `imports` gives to `import` and to `require`, since either may be in use. */
function mappedFiles(manifest: Manifest, entry: string): string[] {
  // resolveEntry throws if the package does not export that entry under the condition.
  return [false, true].flatMap(
    (isRequire) => unlessItThrows(() => resolveEntry(manifest as Package, entry, { require: isRequire })) ?? [],
  );
}

/** Resolves imports as Node does, and also finds TypeScript sources. */
export function javascript(folders: Folders): Language {
  const { files } = folders;
  const manifests = new Map<string, Manifest>();
  const manifestOf = (folder: string): Manifest => {
    if (!manifests.has(folder)) manifests.set(folder, readManifest(folder, files));
    return manifests.get(folder) as Manifest;
  };
  const asFile = (path: string): string | undefined =>
    // TypeScript code imports `a.ts` by the name `a.js`.
    [...ENDINGS.map((ending) => path + ending), path.replace(/js$/, "ts")].find(
      (candidate) => folders.has(candidate) && files.stat(candidate).value?.isFile(),
    );
  const inPackage = (root: string, leaves: string[]): string[] | undefined => {
    const found = compact(leaves.map((leaf) => asFile(posix.join(root, leaf))));
    return found.length ? unique(found) : undefined;
  };

  /** Resolves a name such as `lodash/fp` or `@scope/package`. */
  function resolveDependency(name: string, from: string): string[] | undefined {
    const [, packageName, rest = ""] = /^((?:@[^/]+\/)?[^/]+)(.*)/.exec(name) ?? [];
    const link = foldersAbove(from)
      .filter((folder) => folders.namesIn(folder).has("node_modules"))
      .map((folder) => posix.join(folder, "node_modules", packageName ?? ""))
      .find((folder) => folders.has(folder));
    // pnpm and workspaces link their packages.
    const root = link && files.realPath(link);
    if (!root) return undefined;
    const { main } = manifestOf(root);
    return (
      inPackage(root, mappedFiles(manifestOf(root), `.${rest}`)) ??
      inPackage(root, rest ? [rest] : [String(main ?? "index"), "index"])
    );
  }

  function resolve({ name = "" }: Load, from: string): string[] | undefined {
    if (isBuiltin(name) || /^(?:bun|node)(?::|$)/.test(name) || name.endsWith(".json")) return [];
    if (/^[./]/.test(name)) return inPackage("/", [posix.resolve(posix.dirname(from), name)]);
    if (!name.startsWith("#")) return resolveDependency(name, from);
    const root = nodePackageOf(from, folders);
    return root === undefined ? undefined : inPackage(root, mappedFiles(manifestOf(root), name));
  }

  return {
    loadsIn,
    resolve,
    packageOf: (file) => nodePackageOf(file, folders),
    libraryPath: "node_modules",
    ending: /(?<!\.d)\.[cm]?[jt]sx?$/,
  };
}
