import { captureSchema } from "../model/schema.ts";
import type { Capture } from "../model/types.ts";
import { InputError } from "../util/errors.ts";
import { LIMITS } from "../util/limits.ts";
import { quote, toProblem } from "../util/schema-problems.ts";

/** Counts before parsing, since the parser would build whatever it is given. */
export function checkJsonShape(text: string, mostValues: number = LIMITS.jsonValues): void {
  let depth = 0;
  let values = 0;
  for (let i = 0, isInString = false; i < text.length; i++) {
    const char = text[i];
    if (isInString) {
      if (char === "\\") i++;
      else if (char === '"') isInString = false;
    } else if (char === '"') isInString = true;
    else if (char === "{" || char === "[") depth++;
    else if (char === "}" || char === "]") depth--;
    else if (char === ",") values++;
    if (depth > LIMITS.nesting) throw new InputError(`it is nested deeper than the limit of ${LIMITS.nesting}`);
    if (values > mostValues) throw new InputError(`it holds more than the limit of ${mostValues} values`);
  }
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // The parser's own message quotes the input, which may hold anything.
    const position = /at position (\d+)/.exec(String(error))?.[1];
    const isCutShort = !position || Number(position) >= text.length;
    const where = position ? `at line ${text.slice(0, Number(position)).split("\n").length}` : "";
    throw new InputError(
      `it is a broken capture: the JSON ${isCutShort ? "is cut short or malformed" : `is not valid ${where}`}`,
    );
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
  throw new InputError(
    `it is a broken capture: ${result.error.issues.slice(0, 1).map((issue) => toProblem(issue).message)}`,
  );
}
