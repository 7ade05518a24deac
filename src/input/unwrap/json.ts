import { compact } from "../../util/text.ts";
import { isDump } from "../transcript/dumps.ts";

type Json = Record<string, unknown>;

const COMMAND_KEYS = ["command", "cmd"];
const OUTPUT_KEYS = [
  "stdout",
  "output",
  "aggregated_output",
  "result",
  "content",
  "text",
  "text/plain",
  "logs",
  "log",
  "lines",
  "data",
  "stderr",
];
const CALL_KEYS = ["tool_use_id", "tool_call_id", "call_id"];
/** An empty prompt, so that what follows is not taken for the same command's output. */
const END_OF_OUTPUT = "$ ";
/** Stands for a tool that is no shell. Like any unknown command, it proves nothing. */
const OTHER_TOOL = "tool";

function isObject(value: unknown): value is Json {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isStrings(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}

function joined(value: unknown): string | undefined {
  if (!isStrings(value)) return typeof value === "string" ? value : undefined;
  return value.join(value.some((piece) => piece.endsWith("\n")) ? "" : "\n");
}

/** Undefined if it is not JSON. */
export function parsedJson(text: string): unknown {
  if (!/^\s*[[{"]/.test(text)) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Another tool's JSON is read as lines, so one long line is broken up. */
export function dumpText(text: string, value: unknown): string {
  return text.trim().includes("\n") ? text : JSON.stringify(value, undefined, 1);
}

function asPrompt(script: string): string {
  const commands = script
    .replace(/\\\n/g, " ")
    .split("\n")
    .filter((line) => /^\s*[^\s#]/.test(line));
  return `$ ${commands.join("; ")}`;
}

/** Tools nest it under `input`, or under `arguments` as JSON in a string. */
function commandIn(value: unknown, depth = 0): string | undefined {
  const object = typeof value === "string" ? parsedJson(value) : value;
  if (!isObject(object) || depth > 2) return undefined;
  const [given] = compact(COMMAND_KEYS.map((key) => object[key]));
  if (isStrings(given)) return /^-l?c$/.test(given[1] ?? "") ? given[2] : given.join(" ");
  if (typeof given === "string") return given;
  return compact(["input", "arguments", "function", "action"].map((key) => commandIn(object[key], depth + 1)))[0];
}

function notebookCell({ source, outputs }: Json): string[] {
  const code = joined(source) ?? "";
  if (!Array.isArray(outputs)) return [END_OF_OUTPUT, code];
  const lines = code.split("\n").filter((line) => /^\s*[^\s#]/.test(line));
  const isShell = /^%%(?:ba)?sh\b/.test(code);
  const commands = isShell
    ? lines.slice(1)
    : lines.map((line) =>
        line.startsWith("!")
          ? line.slice(1)
          : (/\b(?:system|run|getoutput|popen)\(["'](.+?)["'][,)]/.exec(line)?.[1] ??
            (/^(?:import|from) /.test(line) ? "" : "python")),
      );
  return [asPrompt(commands.join("\n")), ...new Extractor().textsIn(outputs)];
}

/** No command answers on its standard error, so a lone word there must not pass for its answer. */
function complaintsIn(stderr: string): string {
  return stderr.replace(/^\S+$/gm, "");
}

class Extractor {
  /** Calls may be made together and answered later, so each command waits for the result that names it. */
  private readonly commands = new Map<unknown, string>();

  textsIn(value: unknown, isOutput = false): string[] {
    const text = isStrings(value) && !isOutput ? undefined : joined(value);
    if (text !== undefined) {
      const inner = parsedJson(text);
      if (typeof inner === "object" && isOutput && isDump(text)) return [dumpText(text, inner)];
      if (typeof inner === "object" && !isCapture(inner)) return this.textsIn(inner);
      return isOutput || text.includes("\n") ? [text] : [];
    }
    if (Array.isArray(value)) return value.flatMap((item) => this.textsIn(item, isOutput));
    if (!isObject(value)) return [];
    if (isCapture(value)) return [JSON.stringify(value)];
    if (value.cell_type) return notebookCell(value);

    const [answered] = compact(CALL_KEYS.map((key) => value[key]));
    const hasOutput = OUTPUT_KEYS.some((key) => value[key] !== undefined && value[key] !== null);
    const isCall = value.name !== undefined || value.function !== undefined;
    const command = commandIn(value) ?? (isCall && !hasOutput && (value.id ?? answered) ? OTHER_TOOL : undefined);
    if (command !== undefined && !hasOutput) {
      const id = answered ?? value.id;
      if (id !== undefined) this.commands.set(id, command);
      return id === undefined ? [asPrompt(command)] : [];
    }
    const typed = command ?? this.commands.get(answered);
    const texts = Object.entries(value).flatMap(([key, item]) =>
      COMMAND_KEYS.includes(key) || key === "toolUseResult"
        ? []
        : this.textsIn(item, OUTPUT_KEYS.includes(key)).map((text) => (key === "stderr" ? complaintsIn(text) : text)),
    );
    return typed === undefined ? texts : [asPrompt(typed), ...texts, END_OF_OUTPUT];
  }
}

function isCapture(value: unknown): boolean {
  return isObject(value) && value.format === "guestscope-capture";
}

/** An asciinema cast is a header, then events of a time, a kind and some text. Version 1 keeps them under `stdout`. */
function castOutput([header, ...events]: readonly unknown[]): string | undefined {
  if (!isObject(header) || typeof header.version !== "number" || !(header.width ?? header.term)) return undefined;
  const frames = Array.isArray(header.stdout)
    ? header.stdout
    : events.filter((event) => Array.isArray(event) && event[1] === "o");
  return frames.map((frame) => (Array.isArray(frame) ? String(frame.at(-1)) : "")).join("");
}

/** The terminal text inside some JSON values: an SDK's result, a chat's log, a notebook or a cast. */
export function textInJson(values: readonly unknown[]): string {
  const texts = (): string[] =>
    new Extractor().textsIn(
      values,
      values.every((value) => typeof value === "string" || isStrings(value)),
    );
  return (
    castOutput(values) ??
    texts()
      .map((text) => text.replace(/\n$/, ""))
      .join("\n")
  );
}
