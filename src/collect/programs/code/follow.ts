import { probes } from "../../../catalogue/probes.ts";
import { endpointsAmong, searchStringsIn } from "../../../process/endpoints.ts";
import { hasAllAgentSigns, hasShellLoop, type OwnCode, signsIn } from "../../../process/vocabulary.ts";
import { unique } from "../../../util/text.ts";
import { type Edges, type Imports, installedFolderOf } from "./imports.ts";
import type { Language } from "./language.ts";
import type { SourceFile, SourceFiles } from "./source-files.ts";
import { PackageTallies } from "./tally.ts";

const { codeFiles: MAX_CODE_FILES } = probes.collection.limits;

/** The result of searching an interpreted program and the code that it loads. */
export interface FollowedCode {
  found: string[];
  /** The first file that holds an endpoint. */
  foundIn?: string;
  /** The files that were read. */
  paths: string[];
  /** Every file that the program is certain to load was found and read. */
  isComplete: boolean;
  /** The budget ran out, so another scan of the same program could read other files. */
  wasCut?: boolean;
}

/** Code from the command line. */
export interface InlineCode {
  text: string;
  folder: string;
}

/** What the programs of one scan share. */
export interface CodeCache {
  sources: SourceFiles;
  imports: Imports;
}

export interface FollowedProgram {
  followed: FollowedCode;
  own: OwnCode;
}

/** The files that are left to search, with the program's own before those of its libraries. */
class FileQueue {
  private readonly seen: Set<string>;
  private readonly own: string[];
  private readonly libraries: string[] = [];

  constructor(
    entries: readonly string[],
    private readonly ownFolder: string | undefined,
  ) {
    this.seen = new Set(entries);
    this.own = [...entries];
  }

  add(files: readonly string[]): void {
    for (const file of files) {
      if (this.seen.has(file)) continue;
      this.seen.add(file);
      (installedFolderOf(file) === this.ownFolder ? this.own : this.libraries).push(file);
    }
  }

  *[Symbol.iterator](): Iterator<string> {
    while (this.own.length || this.libraries.length) yield (this.own.shift() ?? this.libraries.shift()) as string;
  }
}

/** Whether more files could add nothing to these signs that matters. */
function isEnough(own: OwnCode, isOwnCodeDone: boolean): boolean {
  return hasAllAgentSigns(own) || (isOwnCodeDone && own.scale !== "bundle" && hasShellLoop(own));
}

function addSource(code: FollowedCode, file: string, { status, found = [] }: SourceFile): void {
  // The imports in compiled Python are not parsed.
  if (status !== "ok" || file.endsWith(".pyc")) code.isComplete = false;
  if (status === "timeout" || status === "truncated") code.wasCut = true;
  if (!found.length) return;
  code.found = unique([...code.found, ...found]);
  if (endpointsAmong(found).length) code.foundIn ??= file;
}

/**
 * Searches a program and the code that it loads, and stops early only if it is an agent's. `entries` ends with the
 * program itself, and may start with a runner that was given it.
 */
export async function followCode(
  entries: readonly string[],
  language: Language,
  { sources, imports }: CodeCache,
  inline?: InlineCode,
): Promise<FollowedProgram> {
  const ownPackages = new Set(entries.map(language.packageOf));
  const ownFolder = installedFolderOf(entries.at(-1) ?? "");
  const queue = new FileQueue(entries, ownFolder);
  const tallies = new PackageTallies(ownFolder);
  const code: FollowedCode = { found: searchStringsIn(inline?.text ?? ""), paths: [], isComplete: true };
  const enqueue = ({ files, isComplete }: Edges): void => {
    queue.add(files);
    code.isComplete &&= isComplete;
  };

  if (inline) {
    const file = `${inline.folder}/-`;
    tallies.own.add({ signs: signsIn(inline.text) });
    const loads = language.loadsIn(inline.text.replaceAll(/; */g, "\n"));
    enqueue(imports.edgesOf(file, loads, language, new Set([language.packageOf(file)])));
  }
  for (const file of queue) {
    const isSettled = code.foundIn !== undefined && isEnough(tallies.own, installedFolderOf(file) !== ownFolder);
    const isEnd = isSettled || code.paths.length >= MAX_CODE_FILES;
    if (isEnd || !sources.canRead(file)) {
      code.wasCut ||= !isEnd;
      code.isComplete = false;
      break;
    }
    code.paths.push(file);
    const isText = language.ending.test(file) || entries.includes(file);
    const source = await sources.read(file, isText ? language : undefined);
    if (source.status === "self") continue;
    addSource(code, file, source);
    tallies.add(file, source);
    enqueue(imports.edgesOf(file, source.loads, language, ownPackages));
  }
  return { followed: code, own: tallies.ownCode() };
}
