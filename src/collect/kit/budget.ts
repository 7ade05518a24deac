import { probes } from "../../catalogue/probes.ts";
import { TRUNCATED } from "../../model/outcome.ts";
import { baseName } from "../../util/text.ts";
import type { Files } from "../files.ts";
import type { ReadContext } from "../read-context.ts";

const { limits, usualNames } = probes.kit;
const START_BYTES = 32 * 1024;
const KERNEL_TREE = /^\/(?:proc|sys|dev)(?:\/|$)/;
/** `session-token`, `.credentials.json`, `api_key.txt` or `auth.json`, but not `tokenizer.json`. */
const CREDENTIAL_NAME =
  /(?:(?:^|[-_.])(?:tokens?|credentials?|creds|secrets?|api[-_]?key)|^\.?o?auth)(?:\.(?:json|txt|jwt|ya?ml|toml))?$/i;

export function isNamedLikeCredential(path: string): boolean {
  return CREDENTIAL_NAME.test(baseName(path));
}

/** Lists and reads for the search of the kit, within its limits. */
export class Budget {
  readonly files: Files;
  private readonly listings = new Map<string, string[]>();
  private bytesLeft = limits.bytes;

  constructor(private readonly context: ReadContext) {
    this.files = context.files;
  }

  isFolder(path: string): boolean {
    return this.files.stat(path).value?.isDirectory() === true;
  }

  isFile(path: string): boolean {
    return this.files.stat(path).value?.isFile() === true;
  }

  /** The names in a folder, or none if it is no folder. */
  list(folder: string): string[] {
    const names = this.listings.get(folder) ?? this.listAfresh(folder);
    if (names) this.listings.set(folder, names);
    return names ?? [];
  }

  read(path: string): string | undefined {
    return this.spend(path, () => this.files.read(path, limits.fileBytes).value);
  }

  /** The start of a file that may be large and need not be text. */
  start(path: string): string {
    return this.spend(path, () => this.files.readAt(path, 0, START_BYTES).value?.toString("latin1")) ?? "";
  }

  /** A credential file is never opened, even through a link. */
  private spend(path: string, read: () => string | undefined): string | undefined {
    if (!this.isFile(path) || this.isCredential(this.files.realPath(path) ?? path)) return undefined;
    if (this.bytesLeft <= 0) return this.context.recordOutcome(TRUNCATED);
    const text = read();
    this.bytesLeft -= text?.length ?? 0;
    return text;
  }

  private isCredential(path: string): boolean {
    const isListed = (known: string): boolean => path.endsWith(known.replace(/^~/, ""));
    return isNamedLikeCredential(path) || this.context.settings.plan.credentials.some(isListed);
  }

  private listAfresh(folder: string): string[] | undefined {
    const stats = this.files.stat(folder).value;
    if (!stats?.isDirectory()) return undefined;
    if (this.listings.size >= limits.folders) return this.context.recordOutcome(TRUNCATED);
    const real = this.files.realPath(folder) ?? folder;
    if (KERNEL_TREE.test(real) && !real.startsWith("/dev/shm/")) return [];
    if (real !== "/" && stats.size <= limits.folderBytes) return this.files.list(folder).value ?? [];
    if (real !== "/") this.context.recordOutcome(TRUNCATED);
    return usualNames.filter((name) => this.files.stat(`${folder}/${name}`).value);
  }
}
