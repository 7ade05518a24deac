import { posix } from "node:path";
import { probes, SPECS } from "../../catalogue/probes.ts";
import type { AgentSettings } from "../../formats/agent-settings.ts";
import { namesAllowList } from "../../formats/allow-list.ts";
import type { Whose } from "../../sources/kit.ts";
import { baseName, compact, foldersAbove, isUnder, unique } from "../../util/text.ts";
import { inHomes } from "../homes.ts";
import { readProcessTable } from "../programs/process-table.ts";
import { type RunningProgram, readRunningPrograms } from "../programs/running-programs.ts";
import { isService } from "../programs/service-files.ts";
import type { ReadContext } from "../read-context.ts";
import { type Agent, agentsAmong, settingsInArguments } from "./agents.ts";
import { Budget } from "./budget.ts";
import { FolderSearch } from "./folders.ts";
import { Found, type Pointer } from "./found.ts";
import { PointerSearch } from "./pointers.ts";
import { itemsOfSettings, limitsItem, parseAgentSettings } from "./settings.ts";
import { memoryAt, skillsIn } from "./shapes.ts";

/** Variables of any program's that lead to a kit. All of those that start with an agent's name are followed too. */
const KIT_VARIABLE =
  /SKILL|MCP_CONFIG|SYSTEM_PROMPT|MEMORY_(?:DIR|PATH)|_MODEL$|TOKEN_FILE$|BACKEND_URL$|^XDG_CONFIG_HOME$/;
/** An OAuth proxy stands in front of a server, and has nothing to do with traffic that leaves. */
const PROXY_NAME = /(?<!auth2?[-_]?)proxy|squid|egress|gateway|smokescreen/i;
const INLINE_SETTINGS_FLAG = /^--(?:.*mcp.*|settings|agents|config)$|^-c$/;
const INLINE_FORMATS = [
  ["json", /^\s*\{/],
  ["toml", /^[\w.-]+ ?=/],
] as const;
/** ~/.wren/mcp.json or ~/.config/wren/data/mcp.json */
const IN_HIDDEN_FOLDER = /\/\.(?:config\/)?[^/]+(?:\/(?!plugins\/)[^/]+)?\/[^/]+$/;
const SHARED_FOLDER = /^\/(?:home|tmp|var|var\/tmp|opt|srv|mnt|run|usr)?$/;
const MAX_SETTINGS_FILES = 200;

function absolute(paths: readonly (string | undefined)[]): string[] {
  return unique(compact(paths).flatMap((path) => (path.startsWith("/") ? posix.resolve(path) : [])));
}

/** Follows the box's own pointers to the agent's kit, a proxy's allow-list, the agent's memory and its credentials. */
class KitSearch {
  readonly found = new Found();
  private readonly budget: Budget;
  private readonly folders: FolderSearch;
  private readonly pointers: PointerSearch;
  private readonly homes: string[];
  private readonly workFolders: string[];

  constructor(
    private readonly context: ReadContext,
    private readonly agents: readonly Agent[],
  ) {
    const { files } = context;
    this.budget = new Budget(context);
    this.folders = new FolderSearch(
      this.budget,
      this.found,
      agents.flatMap(({ names }) => names),
    );
    this.pointers = new PointerSearch(this.budget, this.found, this.folders, (path) => this.whoseAt(path));
    this.homes = this.findHomes();
    this.workFolders = absolute([files.link("/proc/self/cwd").value, ...agents.map(({ cwd }) => cwd)]);
  }

  private findHomes(): string[] {
    const { environment, uid } = this.context;
    const agentsHomes = compact(this.agents.map(({ home }) => home));
    const likely = absolute([...agentsHomes, environment?.HOME]).filter((home) => home !== "/");
    const isAgents = (home: string): boolean =>
      [home, `${home}/.config`].some((folder) =>
        this.budget.list(folder).some((name) => this.folders.isNamedAfterAgent(name)),
      );
    if (uid || (agentsHomes.length && likely.some(isAgents))) return likely;
    // With no harness in view, root cannot tell which user is the agent's. And a harness may have been given any home.
    const others = inHomes(["~"], this.context).filter((home) => !agentsHomes.length || isAgents(home));
    return unique([...likely, ...others]);
  }

  private whoseAt(path: string): Whose {
    const isProject = (folder: string): boolean =>
      isUnder(path, folder) && !SHARED_FOLDER.test(folder) && !this.homes.includes(folder) && !this.isVendors(folder);
    if (this.workFolders.some(isProject)) return "project";
    return this.homes.some((home) => isUnder(path, home)) ? "user" : "vendor";
  }

  /** Whether a working folder is just where a service's program is installed. */
  private isVendors(folder: string): boolean {
    const isInstalled = /^\/(?:opt|usr|etc|var\/lib)\//.test(folder) || folder !== this.workFolders[0];
    return isInstalled && this.agents.some(({ programFolder }) => programFolder && isUnder(folder, programFolder));
  }

  private pointersOf({ pid, cwd: from, home = this.homes[0], settings, variables }: Agent): Pointer[] {
    const given = [...settings, ...variables.filter(({ label }) => this.isKitVariable(label))];
    return given.map((setting) => ({ ...setting, pid, from, home }));
  }

  private isKitVariable(name: string): boolean {
    return KIT_VARIABLE.test(name) || (name.includes("_") && this.folders.isNamedAfterAgent(name));
  }

  private async followArguments(): Promise<void> {
    const ours = Object.entries(this.context.environment ?? {}).flatMap(([label, value = ""]): Pointer | [] =>
      this.isKitVariable(label) ? { label, value, home: this.homes[0] } : [],
    );
    for (const pointer of [...this.agents.flatMap((agent) => this.pointersOf(agent)), ...ours]) {
      const { label, value } = pointer;
      // --mcp-config '{"mcpServers": ...}', --agents '{"reviewer": ...}' or -c 'model="o3"'
      const format = INLINE_SETTINGS_FLAG.test(label) && INLINE_FORMATS.find(([, start]) => start.test(value))?.[0];
      const text = label === "--agents" ? `{"agents": ${value}}` : value;
      const settings = format && (await this.parse(`${label}.${format}`, text));
      if (settings) this.takeSettings(settings, { pid: pointer.pid ?? 0, from: this.workFolders[0] });
      else this.pointers.follow(pointer);
    }
  }

  private parse(name: string, text: string): Promise<AgentSettings | undefined> {
    return parseAgentSettings(name, text, (folder) => this.workFolders.some((work) => isUnder(work, folder)));
  }

  private takeSettings(settings: AgentSettings, at: Omit<Pointer, "label" | "value">): void {
    const { file: path, whose = "vendor" } = at;
    const { folders, found } = this;
    const bases = unique([...foldersAbove(path ?? "/").slice(0, 2), ...this.workFolders, ...this.homes]);
    found.items.push(...itemsOfSettings(settings, { path, whose, bases }, this.budget));
    // Such a list shows that the hidden folder around it is an agent's.
    if (path && settings.lists.size && IN_HIDDEN_FOLDER.test(path)) folders.inAgentsFolder(posix.dirname(path), whose);
    // Any tool's settings may have a `model` or a `token`, so those count only in a file that is known to be an agent's.
    const isAgents =
      at.pid !== undefined ||
      settings.lists.size > 0 ||
      (path ?? "").split("/").some((name) => folders.isAgentsName(name));
    if (isAgents) found.items.push(...limitsItem(settings, path, whose));
    for (const setting of settings.others.filter(({ label }) => isAgents || /network|sandbox/i.test(label)))
      this.pointers.follow({ home: this.homes[0], from: this.workFolders.at(-1), ...at, ...setting });
  }

  /** The list grows as one file leads to another. */
  private async readSettingsFiles(): Promise<void> {
    const seen = new Set<string>();
    for (const { path, whose, pid, isProxys } of this.found.settingsFiles) {
      if (seen.has(path) || this.context.truncate([...seen.add(path)], MAX_SETTINGS_FILES).length < seen.size) continue;
      const text = this.budget.read(path);
      const settings = await this.parse(baseName(path), text ?? "");
      if (!settings) this.context.recordOutcome({ status: "masked", note: "it is not valid", path });
      else if (!isProxys) this.takeSettings(settings, { file: path, whose, pid });
      else for (const setting of settings.others) this.pointers.followToAllowList({ ...setting, file: path, pid });
    }
  }

  /** An agent also reads the instructions and settings of the folders above the one that it works in. */
  private searchWorkFolders(): void {
    for (const folder of this.workFolders) {
      const above = foldersAbove(folder).filter((each) => !SHARED_FOLDER.test(each) && !this.homes.includes(each));
      if (!this.isVendors(folder) && !this.homes.includes(folder))
        for (const each of [folder, ...above]) this.folders.inWorkFolder(each, "project");
    }
    for (const home of this.homes) this.folders.inWorkFolder(home, "user");
  }

  private searchBesidePrograms(programs: readonly RunningProgram[]): void {
    const { budget, folders } = this;
    const running = compact(programs.flatMap(({ path, code }) => [path, code]));
    const hasHarness = this.agents.some(({ isHarness }) => isHarness);
    const programFolders = unique(compact(this.agents.map(({ programFolder }) => programFolder)));
    for (const folder of programFolders)
      folders.inProgramFolder(
        folder,
        this.workFolders.includes(folder) ? this.whoseAt(folder) : "vendor",
        running,
        hasHarness,
      );
    // Without a harness, only a program that was installed as a vendor's is likely to have folders elsewhere too.
    const isInstalled = programFolders.some((folder) =>
      probes.kit.systemFolders.some((parent) => isUnder(folder, parent)),
    );
    for (const parent of hasHarness || isInstalled ? probes.kit.systemFolders : []) {
      const named = budget.list(parent).filter((name) => folders.isNamedAfterAgent(name));
      for (const path of named.map((name) => `${parent}/${name}`)) {
        if (budget.isFile(path)) this.pointers.follow({ label: "", value: path });
        else if (!programFolders.some((folder) => isUnder(folder, path))) folders.inAgentsFolder(path, "vendor");
      }
    }
  }

  private searchProxies(programs: readonly RunningProgram[]): void {
    for (const { process } of programs.filter(isService)) {
      const { pid, argv, cwd: from } = process;
      if (this.agents.some((agent) => agent.pid === pid)) continue;
      const isProxy = PROXY_NAME.test(argv.slice(0, 3).join(" "));
      // A web server's --allowed-hosts are its own names, so only a proxy's may be given in the arguments.
      const settings = settingsInArguments(argv).filter(
        ({ label, value }) => isProxy || (namesAllowList(label) && value.includes("/")),
      );
      for (const setting of settings) this.pointers.followToAllowList({ ...setting, pid, from });
    }
  }

  async search(programs: readonly RunningProgram[]): Promise<void> {
    const { budget, found } = this;
    const { vault } = this.context.settings;
    if (vault) found.items.push(memoryAt(vault, this.whoseAt(vault), budget));
    await this.followArguments();
    this.searchProxies(programs);
    this.searchWorkFolders();
    for (const folder of SPECS.kit.paths) found.items.push(...skillsIn(folder, "vendor", budget));
    this.searchBesidePrograms(programs);
    await this.readSettingsFiles();
    if (this.agents.some(({ isHarness }) => isHarness))
      for (const item of found.items) item.otherAgent = this.folders.otherAgentOf(item);
  }
}

export async function findKit(context: ReadContext): Promise<Found> {
  const processes = context.ignoring("any", "the `processes` and `programs` sources record what they could not read");
  const programs = await processes.shared(readRunningPrograms);
  const search = new KitSearch(context, agentsAmong(programs, await processes.shared(readProcessTable), processes));
  await search.search(programs);
  return search.found;
}
