/** One import, as it is written. */
export interface Load {
  /** Missing where it is computed, so that it could be anything. */
  name?: string;
  /** Python's `from name import members`, any of which may be a module. */
  members?: string[];
  /** `always` runs with its file, `optional` if installed, `lazy` only once some function does, and `types` never. */
  when: "always" | "optional" | "lazy" | "types";
}

/** How one process's interpreter finds its code. Nothing is run. */
export interface Language {
  loadsIn: (text: string) => Load[];
  /** The files that a load brings in. None for the runtime's own modules, and undefined if it is not found. */
  resolve: (load: Load, from: string) => string[] | undefined;
  /** The folder of the package that a file belongs to. */
  packageOf: (file: string) => string | undefined;
  /** Files that can hold loads of their own. */
  ending: RegExp;
}
