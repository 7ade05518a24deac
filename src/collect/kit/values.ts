import { isModelName } from "../../redact/public-values.ts";
import { compact } from "../../util/text.ts";
import { digestOf, type FoundItem, type Pointer } from "./found.ts";

export const PROMPT_LABEL = /system.?(?:prompt|message|md)|(?:base|model).?instructions/i;
const BACKEND_LABEL = /backend|control.?plane|(?:api|server).?(?:url|endpoint)$/i;
/** `--model`, `model.name`, `llm.model`, `GOOSE_MODEL` or `agent.default_model.model`, but not `small_model`. */
const MODEL_LABEL =
  /^(?:--|(?:agents?\.(?:defaults\.)?|llm\.)?(?:(?:default|active)_?)?)model(?:[._-]?(?:name|id|primary|model))?$/i;
const MODEL_VARIABLE = /^[A-Z]+(?:_CODE)?_MODEL$/;
const TOOLS_LABEL = /^(?:--|agent\.)?(?:(?:allowed|enabled)[-_]?)?tools$/i;
/** `Read`, `WebFetch` or `mcp__github__search`. Words of a prompt may follow a list of tools, and are mostly not like these. */
const SURELY_A_TOOL = /^(?:[A-Z][a-z]+)+$|^mcp__[\w-]+$/;
/** A shorter prompt could be guessed from its digest. */
const MIN_DIGESTED_PROMPT_BYTES = 100;

/** `Read,Bash(git log:*)`, `Read Edit` or `bash, edit` */
function toolNames({ value, isFurther }: Pointer): string[] {
  const list = value.replace(/\([^)]*\)/g, "").replace(/, +/g, ",");
  const names = compact(list.split(/[, ]/)).filter((name) => name !== "default");
  const mayBePrompt = isFurther || list.includes(" ");
  return mayBePrompt && !names.every((name) => SURELY_A_TOOL.test(name)) ? [] : names;
}

/** A variable's value is kept only if it is a model of a known family. */
function isModel({ label, value }: Pointer): boolean {
  return MODEL_VARIABLE.test(label) || label === "-m" ? isModelName(value) : MODEL_LABEL.test(label);
}

/** What a flag, setting or variable says by itself, when it is not a path. */
export function itemsOfValue(pointer: Pointer): FoundItem[] {
  const { label, value, file: path, whose = "vendor", isFurther } = pointer;
  if (TOOLS_LABEL.test(label)) return toolNames(pointer).map((name) => ({ kind: "tool", name, path, whose }));
  if (isFurther || !value) return [];
  if (isModel(pointer)) return [{ kind: "model", name: value, path, whose }];
  const origin = /^((?:https?|wss?):\/\/)(?:[^/?#]*@)?([^/?#\s@]+)(?:$|[/?#][^@]*$)/.exec(value)?.slice(1).join("");
  if (origin && BACKEND_LABEL.test(label)) return [{ kind: "backend", name: origin, path, whose }];
  if (!PROMPT_LABEL.test(label) || /file|path|md$/i.test(label)) return [];
  const bytes = Buffer.byteLength(value);
  const digest = bytes < MIN_DIGESTED_PROMPT_BYTES ? undefined : digestOf(value);
  return [{ kind: "system-prompt", name: path ? undefined : label.replace(/^-+/, ""), path, whose, bytes, digest }];
}
