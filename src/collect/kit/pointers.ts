import { posix } from "node:path";
import { allowedHost, parseAllowList } from "../../formats/allow-list.ts";
import { isModelName } from "../../redact/public-values.ts";
import type { Whose } from "../../sources/kit.ts";
import { baseName, compact } from "../../util/text.ts";
import { type Budget, isNamedLikeCredential } from "./budget.ts";
import { type FolderSearch, SETTINGS_ENDING } from "./folders.ts";
import { digestOf, type Found, type FoundItem, type Pointer } from "./found.ts";
import { entriesIn, fileItem, memoryAt, skillsIn, subagentsIn } from "./shapes.ts";

// A pointer's label is its flag, key or variable, such as `--mcp-config`, `auth.token_file` or `LARK_SKILLS_DIR`.

export const ALLOW_LABEL = /allow|white-?list|^filter$/i;
/** These lists say who may connect in, or what may be run. */
const NOT_EGRESS = /origin|cors|client|tool|command|permission|user|path|read|write/i;
const BACKEND_LABEL = /backend|control.?plane|(?:api|server).?(?:url|endpoint)$/i;
const MODEL_LABEL =
  /^(?:--|(?:agents?\.(?:defaults\.)?|llm\.)?(?:default|active|[a-z]+_)?_?)model(?:[._-]?(?:name|id|primary))?$/i;
const PROMPT_LABEL = /system.?(?:prompt|message|md)|(?:base|model).?instructions/i;
const CREDENTIAL_LABEL = /token|secret|credential|api.?key|key.?(?:file|path)/i;
const NOT_A_CREDENTIAL = /\.(?:pub|crt|sock)$|tokenizer|public/i;
const OTHER_SETTINGS = /\.(?:conf|cfg|ini|env)$|\/config$/;
/** A shorter prompt could be guessed from its digest. */
const MIN_DIGESTED_PROMPT_BYTES = 100;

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
    const start = written.startsWith("/") ? "/" : (file && posix.dirname(file)) || from;
    const path = mayBePath && start ? posix.resolve(start, written) : undefined;
    const files = this.budget.files.ignoring("masked", "a word that is too long for a path names nothing");
    return path && path !== "/" && files.stat(path).value ? path : undefined;
  }

  private takeAsValue(pointer: Pointer): void {
    const { label, value, file: path, whose = "vendor" } = pointer;
    const { items } = this.found;
    const origin = /^(?:https?|wss?):\/\/[^/?#\s]+/.exec(value)?.[0];
    // A variable's value is kept only if it is a model of a known family.
    const isModel = MODEL_LABEL.test(label)
      ? label !== label.toUpperCase() || isModelName(value)
      : label === "-m" && isModelName(value);
    if (isModel) items.push({ kind: "model", name: value, path, whose });
    else if (origin && BACKEND_LABEL.test(label))
      items.push({ kind: "backend", name: origin.replace(/(?<=\/\/).*@/, ""), path, whose });
    else if (/^--(?:allowed-?)?tools$/i.test(label)) {
      // Read,Bash(git log:*) Edit
      const names = value.replace(/\([^)]*\)/g, "").split(/[, ]+/);
      items.push(
        ...compact(names)
          .filter((name) => name !== "default")
          .map((name) => ({ kind: "tool", name, whose }) as const),
      );
    } else if (PROMPT_LABEL.test(label) && !/file|path|md$/i.test(label)) {
      const bytes = Buffer.byteLength(value);
      const digest = bytes < MIN_DIGESTED_PROMPT_BYTES ? undefined : digestOf(value);
      items.push({
        kind: "system-prompt",
        name: path ? undefined : label.replace(/^-+/, ""),
        path,
        whose,
        bytes,
        digest,
      });
    } else if (/domain|host|url|egress|network/i.test(label)) this.addAllowedHosts(pointer);
  }

  private addAllowedHosts({ label, value, file: path, pid }: Pointer): void {
    if (!ALLOW_LABEL.test(label) || NOT_EGRESS.test(label)) return;
    const hosts = compact(value.split(",").map(allowedHost));
    const list = this.found.allowLists.find((each) => each.path === path && each.pid === pid);
    if (list) list.hosts.push(...hosts);
    else if (hosts.length) this.found.allowLists.push({ path, pid, hosts });
  }

  /** Returns false if the file is no plain list of hosts. One that cannot be read counts if its name says what it is. */
  private addAllowList(path: string, { label, pid }: Pointer): boolean {
    if (!ALLOW_LABEL.test(`${label} ${baseName(path)}`.trim()) && !ALLOW_LABEL.test(label)) return false;
    const text = this.budget.read(path);
    const hosts = parseAllowList(text ?? "");
    const isList = !NOT_EGRESS.test(label) && (text === undefined || hosts.length > 0);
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
    else if (/instruction|rules|context.?file/i.test(label))
      found.items.push(fileItem("instructions", path, whose, budget));
    else if (/memory/i.test(label) && !SETTINGS_ENDING.test(path)) found.items.push(memoryAt(path, whose, budget));
    else if (baseName(path) === "SKILL.md") found.items.push(...skillsIn(posix.dirname(path), whose, budget));
    else if (this.addAllowList(path, pointer)) return;
    // An agent's state may name any file that it has opened, so a file leads to another only by a telling key.
    else if (/conf|settings|mcp|hooks|include/i.test(label) || (!pointer.file && isSettingsFile(path)))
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
    const isProject = !file && (whose === "project" || this.budget.list(path).includes(".git"));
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
