import { posix } from "node:path";
import { allowedHost, namesAllowList, parseAllowList } from "../../formats/allow-list.ts";
import type { Whose } from "../../sources/kit.ts";
import { baseName, compact } from "../../util/text.ts";
import { type Budget, isNamedLikeCredential } from "./budget.ts";
import { type FolderSearch, SETTINGS_ENDING } from "./folders.ts";
import type { Found, FoundItem, Pointer } from "./found.ts";
import { entriesIn, fileItem, memoryAt, skillsIn, subagentsIn } from "./shapes.ts";
import { itemsOfValue, PROMPT_LABEL } from "./values.ts";

// A pointer's label is its flag, key or variable, such as `--mcp-config`, `auth.token_file` or `LARK_SKILLS_DIR`.

const CREDENTIAL_LABEL = /token|secret|credential|api.?key|key.?(?:file|path)/i;
const NOT_A_CREDENTIAL = /\.(?:pub|crt|sock)$|tokenizer|public/i;
const OTHER_SETTINGS = /\.(?:conf|cfg|ini|env)$|\/config$/;

/** Follows flags, settings and variables to what they name. */
export class PointerSearch {
  constructor(
    private readonly budget: Budget,
    private readonly found: Found,
    private readonly folders: FolderSearch,
    private readonly whoseAt: (path: string) => Whose,
  ) {}

  follow(pointer: Pointer): void {
    const path = this.existingPath(pointer);
    if (!path) this.takeAsValue(pointer);
    else if (this.budget.isFolder(path)) this.followToFolder(path, pointer);
    else if (this.budget.isFile(path)) this.followToFile(path, pointer);
  }

  /** For a proxy, whose other settings are no part of the kit. */
  followToAllowList(pointer: Pointer): void {
    const path = this.existingPath(pointer);
    if (!path) this.addAllowedHosts(pointer);
    else if (this.budget.isFile(path) && !this.addAllowList(path, pointer) && isSettingsFile(path))
      this.found.settingsFiles.push({ path, whose: "vendor", pid: pointer.pid, isProxys: true });
  }

  private existingPath({ value, from, home, file, label }: Pointer): string | undefined {
    const written = value.replace(/^(?:@|file:\/\/|\{file:(?=.*\}$))|\}$/g, "").replace(/^~(?=\/)/, home ?? "~");
    // Any word could name a file by chance, so a relative path needs a dot, a slash or a label that asks for one.
    const mayBePath = /^[^\n\0]{1,1024}$/.test(written) && (/[./]/.test(written) || /dir|path|skills/i.test(label));
    const starts = written.startsWith("/") ? ["/"] : compact([file && posix.dirname(file), from]);
    const paths = mayBePath ? starts.map((start) => posix.resolve(start, written)) : [];
    const files = this.budget.files.ignoring("masked", "a word that is too long for a path names nothing");
    return paths.find((path) => path !== "/" && files.stat(path).value);
  }

  private takeAsValue(pointer: Pointer): void {
    this.found.items.push(...itemsOfValue(pointer));
    // A harness's --allowed-hosts may be the names under which it can be reached.
    if (/domain|url|egress|network/i.test(pointer.label)) this.addAllowedHosts(pointer);
  }

  private addAllowedHosts({ label, value, file: path, pid }: Pointer): void {
    if (!namesAllowList(label)) return;
    const hosts = compact(value.split(",").map(allowedHost));
    const list = this.found.allowLists.find((each) => each.path === path && each.pid === pid);
    if (list) list.hosts.push(...hosts);
    else if (hosts.length) this.found.allowLists.push({ path, pid, hosts });
  }

  /** Returns false if the file is no plain list of hosts. One that cannot be read counts if its label says what it is. */
  private addAllowList(path: string, { label, pid }: Pointer): boolean {
    const isLabelled = namesAllowList(label);
    // /etc/lark/lark-allow.txt
    const isNamed = namesAllowList(baseName(path), posix.dirname(path).split("/")) && !/deny|block|dis/i.test(label);
    if (!isLabelled && !isNamed) return false;
    const text = this.budget.read(path);
    const hosts = parseAllowList(text ?? "");
    const isList = hosts.length > 0 || (text === undefined && isLabelled);
    if (isList) this.found.allowLists.push({ path, pid, hosts });
    return isList;
  }

  private followToFile(path: string, pointer: Pointer): void {
    const { label, pid } = pointer;
    const { budget, found } = this;
    const whose = this.whoseAt(path);
    const isCredential = isNamedLikeCredential(path) || CREDENTIAL_LABEL.test(label);
    if (isCredential && !NOT_A_CREDENTIAL.test(`${label} ${path}`)) found.credentials.push(path);
    else if (PROMPT_LABEL.test(label)) found.items.push(fileItem("system-prompt", path, whose, budget));
    else if (/instruction|rules|context.?file|^(?:--)?read$/i.test(label))
      found.items.push(fileItem("instructions", path, whose, budget));
    else if (/memory/i.test(label) && !SETTINGS_ENDING.test(path)) found.items.push(memoryAt(path, whose, budget));
    else if (baseName(path) === "SKILL.md") found.items.push(...skillsIn(posix.dirname(path), whose, budget));
    else if (this.addAllowList(path, pointer)) return;
    // An agent's state may name any file that it has opened, so a file leads to another only by a telling key.
    else if (/conf|settings|mcp|hooks|tool|include/i.test(label) || (!pointer.file && isSettingsFile(path)))
      found.settingsFiles.push({ path, whose, pid });
  }

  /** The items of a folder whose label says what it holds. */
  private itemsOfLabelled(path: string, { label, file }: Pointer): FoundItem[] | undefined {
    const { budget } = this;
    const whose = this.whoseAt(path);
    const words = file ? label : `${label} ${baseName(path)}`;
    if (/skill/i.test(words)) return skillsIn(path, whose, budget);
    if (/memor|vault|notes/i.test(words)) return [memoryAt(path, whose, budget)];
    if (/agents(?:\b|.?dir)/i.test(label)) return subagentsIn(path, whose, budget);
    if (/tools?(?:\b|_)/i.test(label)) return entriesIn("tool", path, whose, budget, false);
    return /hooks?(?:\b|_)/i.test(label) ? entriesIn("hook", path, whose, budget, true) : undefined;
  }

  private followToFolder(path: string, pointer: Pointer): void {
    const { folders } = this;
    const { label, file } = pointer;
    const whose = this.whoseAt(path);
    const items = this.itemsOfLabelled(path, pointer);
    const isProject = !file && ((whose === "project" && !label) || this.budget.list(path).includes(".git"));
    if (items) this.found.items.push(...items);
    else if (label === "XDG_CONFIG_HOME") folders.inFolderOfTools(path, "user");
    else if (/conf|_HOME$|state|plugin|extension/i.test(label)) folders.inAgentsFolder(path, whose);
    else if (isProject || /work|cwd|^--cd$|project|repo|add-dir/i.test(label)) folders.inWorkFolder(path, "project");
    else if (!file) folders.inHiddenFolder(path, whose);
  }
}

function isSettingsFile(path: string): boolean {
  return SETTINGS_ENDING.test(path) || OTHER_SETTINGS.test(path);
}
