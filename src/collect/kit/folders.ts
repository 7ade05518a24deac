import { posix } from "node:path";
import { probes } from "../../catalogue/probes.ts";
import type { Whose } from "../../sources/kit.ts";
import { globAny } from "../../util/glob.ts";
import { baseName } from "../../util/text.ts";
import { type Budget, isNamedLikeCredential } from "./budget.ts";
import type { Found, FoundItem } from "./found.ts";
import { entriesIn, fileItem, isRepositoryOfNotes, memoryAt, skillAt, skillsIn, subagentsIn } from "./shapes.ts";

const { limits, instructionFiles, collections, skippedFolders, otherToolsFolders, knownAgents } = probes.kit;

export const SETTINGS_ENDING = /\.(?:json[c5]?|toml|ya?ml)$/;
const SETTINGS_WORD = /mcp|settings|conf|hooks|extension|plugin/i;
const SPARE_COPY = /[-_.](?:example|sample|template|backup|bak|old|orig|dist|schema)[-_.]/i;
const SYSTEM_PROMPT_FILE = /^(?:.*[-_.])?system(?:[-_.]?prompt)?(?:[-_.].*)?\.(?:md|txt)$|^system[-_]?prompt$/i;
const MEMORY_FOLDER = /^(?:memory|memories|vault)$/;
const SUBAGENT_FOLDER = /^(?:sub-?)?agents?$|^droids$/;
const MAY_MATTER_AT_TOP = /^(?:\.|mcp|skills$|memor|vault$)|\.md$/;
const MANIFESTS = ["package.json", "pyproject.toml", "Cargo.toml", "go.mod", "__init__.py"];
/** A folder with one of these holds a language's whole installation. */
const ENVIRONMENT_MARKS = ["pyvenv.cfg", "conda-meta", "include"];
/** A name with such an ending is taken for a file, which saves a stat for each. */
const FILE_NAME = /.\.[a-z]{1,6}$/;
/** How many levels are looked into: below any hidden folder, below an agent's, and below one of its collections. */
const DEPTH = { any: 1, agents: 3, collection: 4 };
const MAX_LEVEL = 8;

/** Where the search is, inside a folder that may be an agent's. */
interface Place {
  whose: Whose;
  /** How far below that folder. */
  level: number;
  levelsLeft: number;
  /** It is known to be an agent's, so that a folder called `tools` in it holds that agent's tools. */
  isAgents: boolean;
  /** It holds a program's code, whose developers have instruction files and tools of their own. */
  isCode?: boolean;
}

/** Looks into folders for the shapes of a kit. It goes deeper only where it has seen a sign of an agent. */
export class FolderSearch {
  private readonly visited = new Set<string>();

  constructor(
    private readonly budget: Budget,
    private readonly found: Found,
    /** The names of the running agents, in lower case. */
    private readonly names: readonly string[],
  ) {}

  /** Whether a name such as `.claude.json` or `gemini-cli` starts with that of a running agent. */
  isNamedAfterAgent(name: string): boolean {
    return this.names.includes(/[a-z]+/.exec(name.toLowerCase())?.[0] ?? "");
  }

  /** The same, or the hidden folder of a well-known agent that need not be running. */
  isAgentsName(name: string): boolean {
    return this.isNamedAfterAgent(name) || knownAgents.includes(/^\.([a-z]+)/.exec(name)?.[1] ?? "");
  }

  /** The well-known agent in whose own folder an item lies, if that agent is not running. */
  otherAgentOf({ kind, path = "" }: FoundItem): string | undefined {
    const name = /\/\.(?:config\/)?([a-z]+)/.exec(path)?.[1] ?? "";
    // Several other agents load Claude Code's skills too.
    const isShared = name === "claude" && kind === "skill";
    return knownAgents.includes(name) && !this.names.includes(name) && !isShared ? name : undefined;
  }

  /** A home or a working folder. Agents read only its top level and its hidden folders, so the rest is left alone. */
  inWorkFolder(folder: string, whose: Whose): void {
    if (!this.isFirstVisit(`work ${folder}`)) return;
    // A working folder may hold thousands of files, so most are ruled out by one test.
    const names = this.budget
      .list(folder)
      .filter((name) => MAY_MATTER_AT_TOP.test(name) || this.isNamedAfterAgent(name));
    for (const name of names) this.inWorkFolderEntry(posix.join(folder, name), whose);
  }

  /** A folder such as ~/.config, which has one for each tool. */
  inFolderOfTools(folder: string, whose: Whose): void {
    for (const name of this.budget.list(folder)) this.inHiddenFolder(`${folder}/${name}`, whose);
  }

  /** A folder that an agent's arguments or name lead to. */
  inAgentsFolder(folder: string, whose: Whose): void {
    this.visit(folder, { whose, level: 0, levelsLeft: DEPTH.agents, isAgents: true });
  }

  /** A folder that is an agent's only if it holds a sure sign of one. */
  inHiddenFolder(folder: string, whose: Whose): void {
    const name = baseName(folder);
    if (otherToolsFolders.includes(name) || skippedFolders.includes(name)) return;
    if (this.isAgentsName(name)) this.inAgentsFolder(folder, whose);
    else this.visit(folder, { whose, level: 0, levelsLeft: DEPTH.any, isAgents: false });
  }

  /** The folder that was installed with a program. With no harness in view, it needs a sure sign to be an agent's. */
  inProgramFolder(folder: string, whose: Whose, running: readonly string[], hasHarness: boolean): void {
    const { budget, found } = this;
    const names = budget.list(folder);
    if (ENVIRONMENT_MARKS.some((mark) => names.includes(mark))) return;
    const isCode = MANIFESTS.some((manifest) => names.includes(manifest));
    const countBefore = found.items.length;
    this.visit(folder, {
      whose,
      level: 0,
      levelsLeft: hasHarness ? DEPTH.agents : DEPTH.any,
      isAgents: hasHarness,
      isCode,
    });
    // A package's `bin` only starts it. A vendor's holds the commands that the agent is given.
    if (isCode || whose !== "vendor" || !(hasHarness || found.items.length > countBefore)) return;
    const tools = entriesIn("tool", `${folder}/bin`, whose, budget, true);
    this.add(tools.filter(({ path = "" }) => !running.includes(budget.files.realPath(path) ?? path)));
  }

  private inWorkFolderEntry(path: string, whose: Whose): void {
    const name = baseName(path);
    // opencode.json or opencode.config.json, but not opencode.log.json
    const isAgentsSettings = this.isNamedAfterAgent(name) && (/^[a-z]+\.\w+$/.test(name) || SETTINGS_WORD.test(name));
    const mayBeSettings = /^\.|^mcp/.test(name) || isAgentsSettings;
    if (this.isInstructions(name)) this.addInstructions(path, whose);
    else if (SETTINGS_ENDING.test(name) && mayBeSettings) this.addSettings(path, whose);
    else if (name === ".local") this.inDataFolders(path, whose);
    else if (name === ".config") this.inFolderOfTools(path, whose);
    else if (name.startsWith(".")) this.inHiddenFolder(path, whose);
    else if (name === "skills" && whose === "user") this.add(skillsIn(path, whose, this.budget));
    else if (this.isMemoryOfProject(path)) this.add([memoryAt(path, whose, this.budget)]);
  }

  private inDataFolders(local: string, whose: Whose): void {
    for (const name of this.names)
      for (const folder of ["share", "state"]) this.inAgentsFolder(`${local}/${folder}/${name}`, whose);
  }

  private addSettings(path: string, whose: Whose): void {
    if (!SPARE_COPY.test(baseName(path))) this.found.settingsFiles.push({ path, whose });
  }

  private add(items: readonly FoundItem[]): void {
    this.found.items.push(...items);
  }

  private isFirstVisit(key: string): boolean {
    return this.visited.size < this.visited.add(key).size;
  }

  private isInstructions(name: string): boolean {
    return globAny(instructionFiles, name) || (/^[A-Z]+\.md$/.test(name) && this.isNamedAfterAgent(name));
  }

  /** A repository's own `memory` folder is more often code, so it needs a sign. */
  private isMemoryOfProject(path: string): boolean {
    if (baseName(path) === "MEMORY.md") return true;
    return (
      MEMORY_FOLDER.test(baseName(path)) && this.budget.list(path).some((name) => /^(?:\.git|MEMORY\.md)$/.test(name))
    );
  }

  /** A file of instructions, or a folder of them such as `rules`. */
  private addInstructions(path: string, whose: Whose): void {
    const inFolder = this.budget.list(path).filter((name) => /\.(?:mdc?|txt)$/.test(name));
    const paths = this.budget.isFile(path) ? [path] : inFolder.map((name) => `${path}/${name}`);
    this.add(paths.map((each) => fileItem("instructions", each, whose, this.budget)));
    if (this.budget.isFolder(path)) this.add(entriesIn("hook", `${path}/hooks`, whose, this.budget, true));
  }

  private visit(folder: string, given: Place): void {
    const { budget } = this;
    const names = budget.list(folder);
    const isCheckout = names.includes(".git") && MANIFESTS.some((manifest) => names.includes(manifest));
    if (!names.length || (isCheckout && !given.isAgents) || !this.isFirstVisit(`${given.isAgents} ${folder}`)) return;
    const skill = given.level > 0 && skillAt(folder, given.whose, budget);
    if (skill) this.add([skill]);
    else this.visitEntries(folder, names, { ...given, isCode: given.isCode || isCheckout });
  }

  private visitEntries(folder: string, names: readonly string[], given: Place): void {
    const countBefore = this.found.items.length;
    for (const name of names) this.addSureSign(`${folder}/${name}`, given);
    const isNewlyKnown = !given.isAgents && this.found.items.length > countBefore;
    const place = isNewlyKnown ? { ...given, isAgents: true, levelsLeft: DEPTH.agents } : given;
    if (place.isAgents && place.level <= 1) for (const name of names) this.addByName(`${folder}/${name}`, place);
    if (place.isAgents && isRepositoryOfNotes(folder, this.budget) && !names.includes("skills"))
      this.add([memoryAt(folder, place.whose, this.budget)]);
    this.descend(folder, names, place);
  }

  /** What belongs to an agent wherever it is found. */
  private addSureSign(path: string, { whose, level, isAgents, isCode }: Place): void {
    const { budget } = this;
    const name = baseName(path);
    const isSettings =
      SETTINGS_WORD.test(name) || this.isNamedAfterAgent(name) || /\/(?:hooks|mcp\w*)\/[^/]+$/i.test(path);
    const isOwnSettings = name.replace(SETTINGS_ENDING, "") === baseName(posix.dirname(path)).replace(/^\./, "");
    if (/^skills?$/.test(name)) this.add(skillsIn(path, whose, budget));
    else if (SUBAGENT_FOLDER.test(name) && !isCode) this.add(subagentsIn(path, whose, budget));
    else if (SETTINGS_ENDING.test(name) && (isSettings || isOwnSettings)) this.addSettings(path, whose);
    else if (level > 1 || isCode) return;
    // A tool that was cloned into a hidden folder has instruction files for its own developers.
    else if (this.isInstructions(name) && (isAgents || !budget.list(posix.dirname(path)).includes(".git")))
      this.addInstructions(path, whose);
  }

  /** What only its name marks, so that it counts only near the top of an agent's folder. */
  private addByName(path: string, { whose, isCode = false }: Place): void {
    const { budget } = this;
    const name = baseName(path);
    if (/^tools?$/.test(name)) this.add(entriesIn("tool", path, whose, budget, isCode || whose === "vendor"));
    else if (name === "hooks") this.add(entriesIn("hook", path, whose, budget, true));
    else if (SYSTEM_PROMPT_FILE.test(name) && budget.isFile(path))
      this.add([fileItem("system-prompt", path, whose, budget)]);
    else if (isCode) return;
    else if (/^(?:rules|instructions|steering|microagents)$/.test(name)) this.addInstructions(path, whose);
    else if (name === "MEMORY.md") this.add([memoryAt(path, whose, budget)]);
    else if (isNamedLikeCredential(name) && budget.isFile(path)) this.found.credentials.push(path);
  }

  private descend(folder: string, names: readonly string[], place: Place): void {
    const { budget } = this;
    const isCollection = place.isAgents && collections.includes(baseName(folder));
    // Installed plugins are kept in plugins/cache/MARKETPLACE/NAME/VERSION.
    const isSkipped = (name: string): boolean => skippedFolders.includes(name) && !(isCollection && name === "cache");
    const inner = names.filter((name) => !FILE_NAME.test(name) && !isSkipped(name) && !/^skills?$/.test(name));
    const memory = inner.filter(
      (name) => (place.isAgents && !place.isCode && MEMORY_FOLDER.test(name)) || name === "memories",
    );
    for (const path of memory.map((name) => `${folder}/${name}`))
      if (budget.isFolder(path)) this.add([memoryAt(path, place.whose, budget)]);
    if (!isCollection && (!place.levelsLeft || inner.length > limits.subfolders)) return;
    const levelsLeft = isCollection ? DEPTH.collection - 1 : place.levelsLeft - 1;
    for (const name of inner) {
      const path = `${folder}/${name}`;
      const isEnvironment = (): boolean => ENVIRONMENT_MARKS.some((mark) => budget.list(path).includes(mark));
      // What lies in a collection is somebody's plugin or project, and so counts as further down.
      const level = place.level + (isCollection ? 2 : 1);
      if (!memory.includes(name) && level <= MAX_LEVEL && !isEnvironment())
        this.visit(path, { ...place, level, levelsLeft });
    }
  }
}
