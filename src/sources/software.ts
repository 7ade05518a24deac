import { RecordType, type Sources } from "../model/records.ts";
import { fileRecord } from "./shared/file-facts.ts";
import type { SourceModules } from "./shared/module.ts";

export interface InstalledProgram {
  kind: "runtime" | "browser" | "container-tool";
  name: string;
  /** From a package database or a file beside the program, which was not run. */
  version?: string;
  path?: string;
}

export interface Image {
  /** What the root file system was built from, by a file that its builder leaves behind. */
  base?: string;
  /** The date of that file, as in `2026-09-08`. */
  baseDate?: string;
  /** The date on which the package database was last written. */
  packagesDate?: string;
}

export interface Software {
  programs: InstalledProgram[];
  image: Image;
}

export const INSTALLED = new RecordType("software", { kind: "plain", name: "plain", version: "plain", path: "path" });
export const IMAGE = new RecordType("software", { base: "plain", based: "plain", packaged: "plain" });
export const ACCELERATOR = fileRecord("accelerators");

export function softwareFacts(sources: Sources): Software {
  const [{ base, based, packaged } = {}] = sources.records(IMAGE);
  return {
    programs: sources.records(INSTALLED).map(({ kind, name = "?", version, path }) => ({
      kind: kind === "browser" || kind === "container-tool" ? kind : "runtime",
      name,
      version,
      path,
    })),
    image: { base, baseDate: based, packagesDate: packaged },
  };
}

export default {
  software: { records: [INSTALLED, IMAGE] },
  accelerators: { records: [ACCELERATOR] },
} satisfies SourceModules;
