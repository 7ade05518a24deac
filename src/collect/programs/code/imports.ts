import { isUnder, unique } from "../../../util/text.ts";
import type { Folders } from "./folders.ts";
import type { Language, Load } from "./language.ts";

/** Python, JavaScript and TypeScript files, except declarations and tests. */
const SOURCE_FILE = /(?<!\.d|\.test)\.(?:py|[cm]?[jt]s)$/;
const INSTALLED = /^.*\/(?:node_modules|site-packages|dist-packages)\/(?:@[^/]+\/)?[^/]+/;

/** The files that one file loads. */
export interface Edges {
  files: string[];
  /** Each one that is certain to be loaded was found. */
  isComplete: boolean;
}

/** Where the file that holds a load belongs. */
interface Origin {
  packageFolder: string | undefined;
  isOwnCode: boolean;
}

/** The folder of the package that a file was installed with, if a package manager put it there. */
export function installedFolderOf(file: string): string | undefined {
  return INSTALLED.exec(file)?.[0];
}

/** Turns a file's loads into files. Those of a library are resolved once, however many programs share it. */
export class Imports {
  /** By a language's `libraryPath`, and then by file. */
  private readonly libraryEdges = new Map<string, Map<string, Edges>>();
  private readonly packageFiles = new Map<string, string[]>();

  constructor(private readonly folders: Folders) {}

  /** `ownPackages` are those of the program's entries. */
  edgesOf(
    file: string,
    loads: readonly Load[],
    language: Language,
    ownPackages: ReadonlySet<string | undefined>,
  ): Edges {
    const isInstalled = installedFolderOf(file) !== undefined;
    const packageFolder = language.packageOf(file);
    const isOwnCode = packageFolder === undefined || ownPackages.has(packageFolder);
    if (isOwnCode || !isInstalled) return this.resolve(loads, file, language, isOwnCode);
    const known = this.libraryEdges.get(language.libraryPath) ?? new Map<string, Edges>();
    this.libraryEdges.set(language.libraryPath, known);
    const edges = known.get(file) ?? this.resolve(loads, file, language, false);
    known.set(file, edges);
    return edges;
  }

  private resolve(loads: readonly Load[], from: string, language: Language, isOwnCode: boolean): Edges {
    const packageFolder = language.packageOf(from);
    const all = loads.map((load) => {
      if (load.name !== undefined) return this.resolveNamed(load, from, language, { packageFolder, isOwnCode });
      // A computed name could be any file of the package. A script outside a package could load anything at all.
      return {
        files: packageFolder && isOwnCode ? this.filesOf(packageFolder) : [],
        isComplete: Boolean(packageFolder),
      };
    });
    return {
      files: unique(unique(all.map(({ files }) => files)).flat()),
      isComplete: all.every(({ isComplete }) => isComplete),
    };
  }

  /**
   * Every load in the program's own package is followed. A dependency's lazy loads of other packages are not: they are
   * its optional features, and would lead to everything that is installed.
   */
  private resolveNamed(load: Load, from: string, language: Language, { packageFolder, isOwnCode }: Origin): Edges {
    const refusalsBefore = this.folders.refusals;
    const files = language.resolve(load, from);
    const wasRefused = this.folders.refusals > refusalsBefore;
    if (!files) return { files: [], isComplete: !isOwnCode || (load.when !== "always" && !wasRefused) };
    const isFollowed = load.when === "lazy" ? isOwnCode : load.when !== "types";
    // A package that loads its own parts on demand often imports them only for the type checker.
    const isSamePackage = (file: string): boolean => packageFolder !== undefined && isUnder(file, packageFolder);
    return { files: isFollowed ? files : files.filter(isSamePackage), isComplete: true };
  }

  private filesOf(packageFolder: string): string[] {
    const files = this.packageFiles.get(packageFolder) ?? this.folders.codeIn(packageFolder, SOURCE_FILE);
    this.packageFiles.set(packageFolder, files);
    return files;
  }
}
