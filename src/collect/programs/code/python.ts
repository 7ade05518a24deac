import { posix } from "node:path";
import { compact, foldersAbove, isUnder, splitWords, unique } from "../../../util/text.ts";
import type { Folders } from "./folders.ts";
import type { Language, Load } from "./language.ts";

/** Built into the interpreter, so no file shows that they are its own. */
const BUILT_IN =
  /^(?:_\w+|sys|time|c?math|builtins|errno|itertools|gc|atexit|posix|s?pwd|grp|select|fcntl|array|binascii|zlib|unicodedata|marshal|faulthandler|syslog|pyexpat|mmap|resource|termios|readline)$/;
const STATEMENT =
  /^([ \t]*)(?:from +([\w.]+) +import +(\([^)]{0,4000}\)|[^\n#]*)|import +([\w., ]+))|^(def |class |async def |if (?:\w+\.)?TYPE_CHECKING)|^(?:try|if|with|else|except)\b|(?:import_module|__import__)\(\s*(?:["']([\w.]+)["']\s*[,)])?|(?<![\w.])exec\((?:open|compile)|run_path\(|spec_from_file_location\(/gm;
const LONG_STRING = /""".*?"""|'{3}.*?'{3}/gs;
/** An import that shares its line with what comes before it. */
const AFTER_SEMICOLON = /; *(?=(?:import|from) )/g;
const AFTER_COLON = /^([ \t]*(?:try|else|except|if|with|def)\b[^\n#]{0,200}?:) +(?=(?:import|from) )/gm;
const SITE_FOLDERS = ["lib/python3*/site-packages", "lib/python3*/dist-packages", "local/lib/python3*/dist-packages"];

/** What is known of where one Python process looks for modules. Its own PYTHONPATH is never read. */
export interface PythonPlaces {
  /** Folders that are on its path themselves. */
  folders: string[];
  /** Installations and virtual environments, likeliest first. */
  prefixes: string[];
  /** Native modules that it has loaded, which give away the folders that they came from. */
  extensions: string[];
}

function namesOf(list: string): string[] {
  return compact(
    list
      .replace(/#.*|[()\\]/g, "")
      .split(",")
      .map((item) => splitWords(item)[0]),
  );
}

function loadsIn(text: string): Load[] {
  const loads: Load[] = [];
  let block: Load["when"] = "optional";
  const code = text.replace(LONG_STRING, '""').replace(AFTER_COLON, "$1\n ").replace(AFTER_SEMICOLON, "\n ");
  for (const [match, indent, from, members = "", modules = "", lazyBlock, named] of code.matchAll(STATEMENT)) {
    const when = indent ? block : "always";
    if (from) loads.push({ name: from, members: namesOf(members), when });
    else if (modules) loads.push(...namesOf(modules).map((name): Load => ({ name, when })));
    else if (match.includes("(")) loads.push({ name: named, when: "lazy" });
    else block = lazyBlock?.startsWith("if") ? "types" : lazyBlock ? "lazy" : "optional";
  }
  return loads;
}

/** The outermost folder above a file that is still a package. */
export function pythonPackageOf(file: string, folders: Folders): string | undefined {
  const installed = /^.*\/(?:site|dist)-packages\/[^/]+/.exec(file)?.[0];
  if (installed) return installed;
  const above = foldersAbove(file);
  const end = above.findIndex((folder) => !folders.has(`${folder}/__init__.py`));
  return above[end - 1];
}

/** An editable install names its source folder in a .pth file, or in the finder that such a file starts. */
function editableFolders(site: string, folders: Folders): string[] {
  return [...folders.namesIn(site)]
    .filter((name) => /\.pth$|^__editable__.*\.py$/.test(name))
    .flatMap((name) => [...(folders.files.read(`${site}/${name}`).value ?? "").matchAll(/^(\/.+)|: '(\/[^']+)'/gm)])
    .map(([, folder, ofPackage = ""]) => folder ?? posix.dirname(ofPackage));
}

export function python(places: PythonPlaces, folders: Folders): Language {
  const expand = (prefixes: readonly string[], pattern: string): string[] =>
    unique(prefixes).flatMap((prefix) => folders.files.expand(posix.join(prefix, pattern)).value ?? []);
  const prefixes = [...places.prefixes, "/root/.local", "/home/*/.local", "/usr"];
  const sites = SITE_FOLDERS.flatMap((pattern) => expand(prefixes, pattern)).sort(
    (a, b) => prefixes.findIndex((prefix) => isUnder(a, prefix)) - prefixes.findIndex((prefix) => isUnder(b, prefix)),
  );
  const loadedFrom = unique(places.extensions.map((file) => posix.dirname(pythonPackageOf(file, folders) ?? file)));
  const library = expand([...places.prefixes, "/usr", "/usr/local"], "lib/python3*/os.py").map(posix.dirname);
  const path = unique([
    ...places.folders,
    ...loadedFrom.filter((folder) => !folder.endsWith("/lib-dynload")),
    ...sites.flatMap((site) => [site, ...editableFolders(site, folders)]),
  ]);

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
    // Without __init__.py it is a namespace, which may go on in another folder.
    return folders.has(`${at}/__init__.py`) ? [`${at}/__init__.py`, ...(inner ?? [])] : inner;
  }

  const resolved = new Map<string, string[] | undefined>();
  function find(name: string, from: string): string[] | undefined {
    const dots = name.length - name.replace(/^\.+/, "").length;
    const parts = name.slice(dots).split(".");
    if (dots) return filesOf(foldersAbove(from)[dots - 1] ?? "/", parts);
    if (!resolved.has(name)) {
      const [top = ""] = parts;
      const isOwn =
        BUILT_IN.test(top) ||
        library.some((folder) => folders.has(`${folder}/${top}.py`) || folders.has(`${folder}/${top}`));
      const found = isOwn ? [[]] : compact(path.map((folder) => filesOf(folder, parts)));
      resolved.set(name, found.find(({ length }) => length) ?? found[0]);
    }
    return resolved.get(name);
  }

  function resolve({ name = "", members = [] }: Load, from: string): string[] | undefined {
    const module = find(name, from);
    const inner = members.flatMap((member) => find(`${name}${name.endsWith(".") ? "" : "."}${member}`, from) ?? []);
    return module && unique([...module, ...inner]);
  }

  return { loadsIn, resolve, packageOf: (file) => pythonPackageOf(file, folders), ending: /\.py$|\/[^./]+$/ };
}
