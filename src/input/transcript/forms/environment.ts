import { probes } from "../../../catalogue/probes.ts";
import { isSafeName } from "../../../redact/values.ts";
import { redactVariable } from "../../../redact/words.ts";
import { splitOnce } from "../../../util/text.ts";
import { outputKindOf } from "../known-commands.ts";
import type { Pasted } from "../line-readers.ts";
import type { LineReader, ParseContext } from "../parse-context.ts";

/** Names that are accepted as variables without any other evidence. */
const USUAL_NAME = /^(?:[A-Z][A-Z0-9_]+|\w*_proxy|container)$/;

/** Filters that keep what stands before the `=`. One that keeps what follows would pass a value for a name. */
const KEEPS_NAMES = /cut -d ?= ?-f ?1|awk -F ?=.*\$1\b|sed .*s.=\.\*|grep -\w*o\w* (?!.*(?:\\K|\(\?<|\$))/;

export function listsEnvironment(context: ParseContext): boolean {
  return context.steps.some((step) => outputKindOf(step).sources.includes("environment"));
}

function isKeptName(word: string): boolean {
  return USUAL_NAME.test(word) && isSafeName(word) && !probes.redaction.environmentIgnored.includes(word);
}

/** A proxy's URL with a lone word for its host may have been cut in the middle of a login. */
function isCutUrl(value: string): boolean {
  return /^\w+:\/\/[^.:@]*$|(?:\.\.\.|…)$/.test(value);
}

function recordVariable(name: string, value: string, context: ParseContext): void {
  const { builder } = context;
  const line = redactVariable(name, value.replace(/^(["'])(.*)\1$/, "$2"), builder.plan);
  if (line) builder.add("environment", context.cutsLines || isCutUrl(value) ? name : line, name);
}

/** The rest of a value that has several lines, such as a key. */
const restOfBlock: LineReader = (text, context) => {
  if (!text.includes("-----END")) context.next = restOfBlock;
  return true;
};

/** `NAME=value` or `declare -x NAME="value"`. Assignments in a file such as `.env` are not the box's environment. */
const assignment: LineReader = (text, context) => {
  const [, name, value = ""] = /^(?:declare -x |export )?([A-Za-z_]\w*)=(.*)/.exec(text) ?? [];
  if (!name) return false;
  // With no command, `A=b program` is something that was typed.
  const isBare = !context.steps.length && USUAL_NAME.test(name) && !/\s/.test(value) && !text.startsWith("export");
  if (!listsEnvironment(context) && !isBare) return false;
  // Seen from a host, another process may be in another box.
  if (context.isAboutAnotherProcess()) return true;
  if (/-----BEGIN(?!.*-----END)/.test(value)) context.next = restOfBlock;
  // /proc/PID/environ comes as one line, with spaces for its NULs.
  const isOneLine = context.steps.some(({ args }) => args.some((arg) => arg.endsWith("/environ")));
  for (const [each, given = ""] of isOneLine
    ? text.split(/ +(?=[A-Z][A-Z0-9_]+=)/).map((pair) => splitOnce(pair, "="))
    : [[name, value]]) {
    // Any other name could be the padded end of some base64.
    if (each && (USUAL_NAME.test(each) || /^[a-z]+(?:_[a-z]+)+$/.test(each)) && !/^=+$/.test(given))
      recordVariable(each, given, context);
  }
  if (context.isOnly("env") || context.isOnly("printenv")) context.wholeSources.add("environment");
  return true;
};

/** What `env | cut -d= -f1` and its like print, one to a line or all on one. No other command could have printed them. */
const bareNames: LineReader = (text, context) => {
  const { steps, builder } = context;
  const [step, other] = steps;
  const listsNames = KEEPS_NAMES.test(step?.pipe ?? "") || ["compgen", "awk"].includes(step?.program ?? "");
  if (other || !listsNames || !listsEnvironment(context)) return false;
  const words = text.split(/[\s,]+/).map((word) => word.replace(/=$/, ""));
  // `cut` passes the later lines of a multi-line value unchanged, so only conventional names are kept.
  const names = words.filter(isKeptName);
  if (names.length < words.length / 2) return probes.redaction.environmentIgnored.includes(text);
  for (const name of names) if (!builder.has("environment", name)) builder.add("environment", name);
  return true;
};

/** Python's `environ({'HOME': '/root', ...})`. Only the names are kept. */
const pythonEnvironment: LineReader = (text, { builder }) => {
  if (!text.startsWith("environ({'")) return false;
  for (const [, name = ""] of text.matchAll(/[{ ]'(\w+)': (?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")/g)) {
    if (isKeptName(name) && !builder.has("environment", name)) builder.add("environment", name);
  }
  return true;
};

export const PASTED_ENVIRONMENT: Pasted = { looseLines: [assignment, bareNames, pythonEnvironment] };
