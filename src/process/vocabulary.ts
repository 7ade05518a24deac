import { probes } from "../catalogue/probes.ts";

const { endpoints, vocabulary } = probes.inference;

/**
 * Something that a program's words show it to do. probes/inference.yaml explains each but `loads-agent`, which means
 * that one of its libraries is a whole coding agent.
 */
export type Sign =
  | "endpoint"
  | "conversation"
  | "tool-calls"
  | "tool-list"
  | "tool-server"
  | "model-routes"
  | "commands"
  | "shell-tool"
  | "edit-tool"
  | "instructions"
  | "loads-agent";

/**
 * How surely words that are found in the same code belong together. In a `script` they do. A `package` has many
 * features, and a `bundle` also holds its libraries, whose words say nothing of what the program does.
 */
export type Scale = "script" | "package" | "bundle";
export const SCALES: Scale[] = ["script", "package", "bundle"];

/** The signs in a program's own code. Those of its libraries are left out, since any SDK holds nearly all of them. */
export interface OwnCode {
  signs: Sign[];
  scale: Scale;
}

export const SCALE_LIMITS = {
  /** All of a script's files together. */
  scriptBytes: 64 * 1024,
  /** People seldom write a longer file. */
  sourceFileBytes: 256 * 1024,
  /** A linker drops what is not used, so a small binary is weighed as a package. */
  binaryBytes: 16 * 1024 * 1024,
};

const WORDS_OF: Record<Sign, readonly string[]> = { endpoint: endpoints, ...vocabulary, "loads-agent": [] };
export const SIGNS = Object.keys(WORDS_OF) as Sign[];
export const VOCABULARY = [...new Set(Object.values(vocabulary).flat())];

export function vocabularyIn(text: string): string[] {
  return VOCABULARY.filter((word) => text.includes(word));
}

export function signsAmong(strings: ReadonlySet<string>): Sign[] {
  return strings.size ? SIGNS.filter((sign) => WORDS_OF[sign].some((word) => strings.has(word))) : [];
}

export function signsIn(text: string): Sign[] {
  return SIGNS.filter((sign) => WORDS_OF[sign].some((word) => text.includes(word)));
}

export function hasSigns({ signs }: OwnCode, ...wanted: Sign[]): boolean {
  return wanted.every((sign) => signs.includes(sign));
}

/** An MCP server has a list of tools too, but it is not the one that gives them to a model. */
export function usesTools(code: OwnCode): boolean {
  return hasSigns(code, "tool-calls") || (hasSigns(code, "tool-list") && !hasSigns(code, "tool-server"));
}

/** It gives a model a shell, and can run what the model asks for. */
export function hasShellLoop(code: OwnCode): boolean {
  return usesTools(code) && hasSigns(code, "commands", "shell-tool");
}

/** It also edits files and reads a project's instructions. The model makers' SDKs stop short of that. */
export function isCodingAgent(code: OwnCode): boolean {
  return hasShellLoop(code) && hasSigns(code, "edit-tool", "instructions");
}
