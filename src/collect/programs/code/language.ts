/** One import, as it is written. */
export interface Load {
  /** Undefined if the name is computed at run time. */
  name?: string;
  /** Python's `from name import members`, any of which may be a module. */
  members?: string[];
  /** `always` runs when its file loads, `optional` may fail, `lazy` runs inside a function, and `types` never runs. */
  when: "always" | "optional" | "lazy" | "types";
}

/** How one process's interpreter finds its code. Nothing is run. */
export interface Language {
  loadsIn: (text: string) => Load[];
  /** The files that a load brings in. Empty for a standard module, and undefined if it is not found. */
  resolve: (load: Load, from: string) => string[] | undefined;
  /** The folder of the package that a file belongs to. */
  packageOf: (file: string) => string | undefined;
  /** The same for any two processes whose installed packages resolve alike. */
  libraryPath: string;
  /** Matches the names of source files, which can hold further loads. */
  ending: RegExp;
}
