import type { Capture } from "../model/capture.ts";
import { captureSchema } from "../model/schema.ts";
import { InputError } from "../util/errors.ts";
import { LIMITS } from "../util/limits.ts";
import { quote, toProblem } from "../util/schema-problems.ts";

/** The index of the quote that closes a string whose content begins at `start`. Past the end if there is none. */
export function closingQuoteIndex(text: string, start: number, quoteMark: string): number {
  let at = start;
  while (at < text.length && text[at] !== quoteMark) at += text[at] === "\\" ? 2 : 1;
  return at;
}

/** Checks the depth and size of JSON before it is parsed, since JSON.parse has no limits. */
export function checkJsonShape(text: string, maxValues: number = LIMITS.jsonValues): void {
  let depth = 0;
  let values = 0;
  for (let i = 0; i < text.length; i++) {
    const char = text[i];
    if (char === '"') i = closingQuoteIndex(text, i + 1, char);
    else if (char === "{" || char === "[") depth++;
    else if (char === "}" || char === "]") depth--;
    else if (char === ",") values++;
    if (depth > LIMITS.nesting) throw new InputError(`it is nested deeper than the limit of ${LIMITS.nesting}`);
    if (values > maxValues) throw new InputError(`it holds more than the limit of ${maxValues} values`);
  }
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // The parser's own message quotes the input, which may hold anything.
    const position = /at position (\d+)/.exec(String(error))?.[1];
    if (!position || Number(position) >= text.length)
      throw new InputError("it is a broken capture: the JSON is cut short or malformed");
    const line = text.slice(0, Number(position)).split("\n").length;
    throw new InputError(`it is a broken capture: the JSON is not valid at line ${line}`);
  }
}

export function readCaptureJson(text: string): Capture {
  checkJsonShape(text);
  const value = parseJson(text) as Record<string, unknown> | null;
  if (value?.format !== "guestscope-capture") {
    const isReport = value?.schemaVersion !== undefined;
    throw new InputError(
      isReport
        ? "it is a JSON report; give the capture that --save wrote"
        : "it is JSON, but not a guestscope capture, and no output in it was recognised",
    );
  }
  if (typeof value.version === "number" && value.version > 1) {
    throw new InputError(`it is a capture of format version ${quote(value.version)}, which needs a newer guestscope`);
  }
  const result = captureSchema.safeParse(value, { reportInput: true });
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw new InputError(`it is a broken capture: ${issue && toProblem(issue).message}`);
}
