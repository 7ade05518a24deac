import { posix } from "node:path";
import { compact, foldersAbove, isUnder, splitWords, unique } from "../../../util/text.ts";
import type { Folders } from "./folders.ts";
import type { Language, Load } from "./language.ts";

/** Standard modules that are compiled into the interpreter, and so have no file in its library folder. */
const BUILT_IN =
  /^(?:_\w+|sys|time|c?math|builtins|errno|itertools|gc|atexit|posix|s?pwd|grp|select|fcntl|array|binascii|zlib|unicodedata|marshal|faulthandler|syslog|pyexpat|mmap|resource|termios|readline)$/;
/**
 * In this order: `from a import b, c`; `import a, b`; the start of a top-level block, such as `def ` or `try`; and a
 * dynamic import, such as `import_module("a")` or `exec(open(path).read())`.
 */
const STATEMENT =
  /^(?<indent>[ \t]*)(?:from +(?<from>[\w.]+) +import +(?<members>\([^)]{0,4000}\)|[^\n#]*)|import +(?<modules>[\w., ]+))|^(?<deferred>def |class |async def |if (?:\w+\.)?TYPE_CHECKING)|^(?:try|if|with|else|except)\b|(?:import_module|__import__)\(\s*(?:["'](?<dynamic>[\w.]+)["']\s*[,)])?|(?<![\w.])exec\((?:open|compile)|run_path\(|spec_from_file_location\(/gm;
const LONG_STRING = /""".*?"""|'{3}.*?'{3}/gs;
/** These two find an import in the middle of a line, as in `x = 1; import a` or `try: import a`. */
const AFTER_SEMICOLON = /; *(?=(?:import|from) )/g;
const AFTER_COLON = /^([ \t]*(?:try|else|except|if|with|def)\b[^\n#]{0,200}?:) +(?=(?:import|from) )/gm;
const SITE_FOLDERS = ["lib/python3*/site-packages", "lib/python3*/dist-packages", "local/lib/python3*/dist-packages"];

/** What is known of where one Python process looks for modules. That process's environment is never read. */
export interface PythonPlaces {
  /** Folders that are directly on its `sys.path`. */
  folders: string[];
  /** Installations and virtual environments, likeliest first. */
  prefixes: string[];
  /** Native modules that it has loaded, whose folders must be on its path too. */
  extensions: string[];
}

/** `(a as x, b)  # comment` gives `a` and `b`. */
function namesOf(list: string): string[] {
  const items = list.replace(/#.*|[()\\]/g, "").split(",");
  return compact(items.map((item) => splitWords(item)[0]));
}

/** When the imports inside a top-level block run. `deferred` is that group of `STATEMENT`. */
function whenInBlock(deferred: string | undefined): Load["when"] {
  if (!deferred) return "optional";
  return deferred.endsWith("TYPE_CHECKING") ? "types" : "lazy";
}

export function pythonLoadsIn(text: string): Load[] {
  const loads: Load[] = [];
  let block: Load["when"] = "optional";
  const code = text.replace(LONG_STRING, '""').replace(AFTER_COLON, "$1\n ").replace(AFTER_SEMICOLON, "\n ");
  for (const match of code.matchAll(STATEMENT)) {
    const { indent, from, members = "", modules, deferred, dynamic } = match.groups ?? {};
    const when = indent ? block : "always";
    if (from) loads.push({ name: from, members: namesOf(members), when });
    else if (modules) loads.push(...namesOf(modules).map((name): Load => ({ name, when })));
    else if (match[0].includes("(")) loads.push({ name: dynamic, when: "lazy" });
    else block = whenInBlock(deferred);
  }
  return loads;
}

/** The outermost folder above a file that is still a package. */
function pythonPackageOf(file: string, folders: Folders): string | undefined {
  const installed = /^.*\/(?:site|dist)-packages\/[^/]+/.exec(file)?.[0];
  if (installed) return installed;
  const above = foldersAbove(file);
  const end = above.findIndex((folder) => !folders.has(`${folder}/__init__.py`));
  return above[end - 1];
}

/** An editable install names its source in a .pth file, as `/src`, or in a finder module, as `{'app': '/src/app'}`. */
function editableFolders(site: string, folders: Folders): string[] {
  return [...folders.namesIn(site)]
    .filter((name) => /\.pth$|^__editable__.*\.py$/.test(name))
    .flatMap((name) => [...(folders.files.read(`${site}/${name}`).value ?? "").matchAll(/^(\/.+)|: '(\/[^']+)'/gm)])
    .map(([, folder, ofPackage = ""]) => folder ?? posix.dirname(ofPackage));
}

/** Resolves imports as a Python process would, given what is known of its search path. */
export function python(places: PythonPlaces, folders: Folders): Language {
  const expand = (prefixes: readonly string[], pattern: string): string[] =>
    unique(prefixes).flatMap((prefix) => folders.files.expand(posix.join(prefix, pattern)).value ?? []);
  const prefixes = [...places.prefixes, "/root/.local", "/home/*/.local", "/usr"];
  const rankOf = (site: string): number => prefixes.findIndex((prefix) => isUnder(site, prefix));
  const sites = SITE_FOLDERS.flatMap((pattern) => expand(prefixes, pattern)).sort((a, b) => rankOf(a) - rankOf(b));
  const loadedFrom = unique(places.extensions.map((file) => posix.dirname(pythonPackageOf(file, folders) ?? file)));
  const standardFolders = expand([...places.prefixes, "/usr", "/usr/local"], "lib/python3*/os.py").map(posix.dirname);
  const path = unique([
    ...places.folders,
    ...loadedFrom.filter((folder) => !folder.endsWith("/lib-dynload")),
    ...sites.flatMap((site) => [site, ...editableFolders(site, folders)]),
  ]);
  const libraryPath = unique([...path.filter((folder) => /-packages$/.test(folder)), ...standardFolders]).join(":");

  /** The files that run when a dotted name is imported from a folder. */
  function filesOf(folder: string, [first, ...rest]: readonly string[]): string[] | undefined {
    if (!first) return [];
    const at = `${folder}/${first}`;
    const names = folders.namesIn(folder);
    if (names.has(`${first}.py`)) return [`${at}.py`];
    if (!names.has(first) || !folders.namesIn(at).size) {
      const compiled = [...names].find((name) => name.startsWith(`${first}.`) && /\.(?:so|pyc)$/.test(name));
      return compiled ? [`${folder}/${compiled}`] : undefined;
    }
    const inner = filesOf(at, rest);
    // Without __init__.py it is a namespace package, which may continue in another folder.
    return folders.has(`${at}/__init__.py`) ? [`${at}/__init__.py`, ...(inner ?? [])] : inner;
  }

  function findAbsolute(parts: readonly string[]): string[] | undefined {
    const [top = ""] = parts;
    const isIn = (folder: string): boolean => folders.has(`${folder}/${top}.py`) || folders.has(`${folder}/${top}`);
    if (BUILT_IN.test(top) || standardFolders.some(isIn)) return [];
    const matches = compact(path.map((folder) => filesOf(folder, parts)));
    return matches.find((files) => files.length > 0) ?? matches[0];
  }

  const resolved = new Map<string, string[] | undefined>();
  function find(name: string, from: string): string[] | undefined {
    const dots = name.length - name.replace(/^\.+/, "").length;
    const parts = name.slice(dots).split(".");
    if (dots) return filesOf(foldersAbove(from)[dots - 1] ?? "/", parts);
    if (!resolved.has(name)) resolved.set(name, findAbsolute(parts));
    return resolved.get(name);
  }

  function resolve({ name = "", members = [] }: Load, from: string): string[] | undefined {
    const module = find(name, from);
    const inner = members.flatMap((member) => find(`${name}${name.endsWith(".") ? "" : "."}${member}`, from) ?? []);
    return module && unique([...module, ...inner]);
  }

  return {
    loadsIn: pythonLoadsIn,
    resolve,
    packageOf: (file) => pythonPackageOf(file, folders),
    libraryPath,
    ending: /\.py$|\/[^./]+$/,
  };
}
