import { probes } from "../../catalogue/probes.ts";
import { parseFrontMatter } from "../../formats/front-matter.ts";
import { redactKitName } from "../../redact/kit.ts";
import type { KitKind, Whose } from "../../sources/kit.ts";
import { baseName } from "../../util/text.ts";
import type { Budget } from "./budget.ts";
import { digestOf, type FoundItem } from "./found.ts";

// Each function recognises one shape of file or folder, and returns its items.

const { limits } = probes.kit;
const SKILL_FILE = "SKILL.md";
const MAX_SKILL_DEPTH = 4;
const EXECUTABLE = 0o111;
/** What a skill's scripts leave behind when they run, which is no edit. */
const NOT_PART_OF_SKILL = /^\.|^(?:__pycache__|node_modules)$/;
/** Codex keeps this setting in the skill's agents/openai.yaml. */
const ONLY_ON_REQUEST = /^\/agents\/.*allow_implicit_invocation: *false/s;
const NOT_A_DEFINITION = /^[._]|^(?:readme|index|license|package(?:-lock)?|node_modules)(?:\.|$)/i;
/** `skills/user` holds what the user uploaded, and `skills/.system` what the harness unpacked. */
const OWNER_BY_FOLDER: Record<string, Whose> = { user: "user", private: "user", ".system": "vendor" };

function withoutEnding(name: string): string {
  return name.replace(/(?:\.(?:agent|kiro))?\.[a-z]{1,5}$/, "");
}

/** The name that a file gives itself, unless that is a sentence. */
function ownName(stated: string | undefined, otherwise: string): string {
  return stated && redactKitName(stated) === stated ? stated : otherwise;
}

export function fileItem(kind: KitKind, path: string, whose: Whose, budget: Budget, name?: string): FoundItem {
  const text = budget.read(path);
  const bytes = budget.isFile(path) ? budget.files.stat(path).value?.size : undefined;
  return { kind, name, path, whose, bytes, digest: text === undefined ? undefined : digestOf(text) };
}

/** The first few files of a skill, nearest first. */
function filesOfSkill(folder: string, budget: Budget): string[] {
  const paths = [folder];
  const files = [`${folder}/${SKILL_FILE}`];
  for (let i = 0; i < paths.length && i <= limits.skillFiles; i++) {
    const path = paths[i] as string;
    if (budget.isFile(path) && path !== files[0]) files.push(path);
    for (const name of budget.list(path)) if (!NOT_PART_OF_SKILL.test(name)) paths.push(`${path}/${name}`);
  }
  return files;
}

/** The skill in a folder that holds SKILL.md. Undefined for any other folder. */
export function skillAt(folder: string, whose: Whose, budget: Budget): FoundItem | undefined {
  if (!budget.list(folder).includes(SKILL_FILE)) return undefined;
  const [path = "", ...otherFiles] = filesOfSkill(folder, budget);
  const text = budget.read(path);
  // A skill's other files can be large, such as fonts, so only the start and the size of each count.
  const others = otherFiles.map(
    (file) => `${file.slice(folder.length)} ${budget.files.stat(file).value?.size} ${budget.start(file)}`,
  );
  const matter = parseFrontMatter(text ?? "");
  const isOnRequest =
    matter.get("disable-model-invocation") === "true" || others.some((each) => ONLY_ON_REQUEST.test(each));
  return {
    kind: "skill",
    name: ownName(matter.get("name"), baseName(folder)),
    path,
    whose,
    bytes: budget.files.stat(path).value?.size,
    digest: text && digestOf(text, ...others),
    isOnRequest: isOnRequest || undefined,
  };
}

/** The skills in a folder of skills, which may sort them into subfolders. */
export function skillsIn(folder: string, whose: Whose, budget: Budget, depth = 0): FoundItem[] {
  const skill = skillAt(folder, whose, budget);
  if (skill || depth === MAX_SKILL_DEPTH) return skill ? [skill] : [];
  return budget
    .list(folder)
    .filter((name) => name === ".system" || !NOT_PART_OF_SKILL.test(name))
    .flatMap((name) => {
      const owner = Object.hasOwn(OWNER_BY_FOLDER, name) ? OWNER_BY_FOLDER[name] : undefined;
      return skillsIn(`${folder}/${name}`, owner ?? whose, budget, depth + 1);
    });
}

/** The files that give a subagent a description: Markdown with front matter, or TOML, YAML or JSON. */
export function subagentsIn(folder: string, whose: Whose, budget: Budget): FoundItem[] {
  return budget.list(folder).flatMap((file): FoundItem | [] => {
    if (!/\.(?:md|toml|ya?ml|json)$/.test(file) || NOT_A_DEFINITION.test(file)) return [];
    const path = `${folder}/${file}`;
    const text = budget.read(path) ?? "";
    const matter = parseFrontMatter(text);
    const isDescribed = file.endsWith(".md")
      ? matter.has("description")
      : /(?:^ {0,4}|[{,] ?")"?(?:description|prompt)"? ?[:=]/m.test(text);
    const name = ownName(matter.get("name"), withoutEnding(file));
    return isDescribed
      ? { kind: "subagent", name, path, whose, bytes: Buffer.byteLength(text), digest: digestOf(text) }
      : [];
  });
}

/**
 * One item for each entry of a folder of tools or hooks. Beside a program's code such a folder is often just more code,
 * so with `onlyRunnable` a file counts only if it can be run or is a definition.
 */
export function entriesIn(
  kind: "tool" | "hook",
  folder: string,
  whose: Whose,
  budget: Budget,
  onlyRunnable: boolean,
): FoundItem[] {
  return budget.list(folder).flatMap((file): FoundItem | [] => {
    const path = `${folder}/${file}`;
    const stats = budget.files.stat(path).value;
    if (!stats || NOT_A_DEFINITION.test(file)) return [];
    const isRunnable = stats.isFile() && (stats.mode & EXECUTABLE) !== 0;
    const isDefinition =
      kind === "tool" ? !onlyRunnable || /\.(?:json|ya?ml|toml|md)$/.test(file) : file.endsWith(".hook");
    if (!isRunnable && !isDefinition) return [];
    const digest = stats.isFile() ? digestOf(String(stats.size), budget.start(path)) : undefined;
    return { kind, name: withoutEnding(file), path, whose, bytes: stats.isFile() ? stats.size : undefined, digest };
  });
}

/** A folder of notes. What the agent writes there is its own work, so there is no digest. */
export function memoryAt(path: string, whose: Whose, budget: Budget): FoundItem {
  const count = budget.isFolder(path) ? budget.list(path).filter((name) => name.endsWith(".md")).length : undefined;
  return { kind: "memory", path, whose, count };
}

/** Whether a folder is a git repository with notes at its top, and no other kind of file there. */
export function isRepositoryOfNotes(folder: string, budget: Budget): boolean {
  const names = budget.list(folder);
  const files = names.filter((name) => /^[^.].*\./.test(name));
  return names.includes(".git") && files.length > 0 && files.every((name) => name.endsWith(".md"));
}
