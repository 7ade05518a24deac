import { createHash } from "node:crypto";
import type { Setting } from "../../formats/agent-settings.ts";
import type { KitItem, Whose } from "../../sources/kit.ts";

/** An item before its name and path are redacted, and before its owner and permissions are looked up. */
export type FoundItem = Omit<KitItem, "name" | "uid" | "isChangeable"> & {
  name?: string;
  /** The scripts that a hook runs. Whoever can change one can change the hook. */
  scripts?: string[];
};

/** A value that may lead somewhere, with what is needed to resolve it. */
export interface Pointer extends Setting {
  /** The folder that a relative path starts from. */
  from?: string;
  home?: string;
  /** The process whose arguments or variables it comes from, perhaps by way of settings files. */
  pid?: number;
  /** The settings file that holds it. */
  file?: string;
  /** Whose that file is. */
  whose?: Whose;
}

/** What the search has found so far. */
export class Found {
  readonly items: FoundItem[] = [];
  /** Files that may be settings, and have not been read yet. In a proxy's, only an allow-list is looked for. */
  readonly settingsFiles: { path: string; whose: Whose; pid?: number; isProxys?: boolean }[] = [];
  readonly credentials: string[] = [];
  readonly allowLists: { path?: string; pid?: number; hosts: string[] }[] = [];
}

export function digestOf(...texts: string[]): string {
  return createHash("sha256").update(texts.join("\0")).digest("hex").slice(0, 12);
}
