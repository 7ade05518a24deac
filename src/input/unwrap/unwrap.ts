import { LIMITS } from "../../util/limits.ts";
import { compact } from "../../util/text.ts";
import { checkJsonShape } from "../capture-json.ts";
import { terminalLines } from "../terminal.ts";
import { isDump } from "../transcript/dumps.ts";
import { dumpText, parsedJson, textInJson } from "./json.ts";
import { withoutPrefixes } from "./prefixes.ts";

const MAX_LAYERS = 5;
const CAPTURE_MARK = /(?<!\\)"format":\s?"guestscope-capture"/;
/** A string with escaped line breaks: alone on its line, or as Python and logs print a result's output. */
const ESCAPED_OUTPUT = /(?:^ {0,8}(?!"\w+":)|\b(?:stdout|output|result)["']? ?[=:] ?\[?)b?(["'])/;
const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t" };

/** What is left once every wrapper is off. */
export type Unwrapped = { captureJson: string } | { lines: readonly string[]; wasJson: boolean };

function captureIn(text: string): string | undefined {
  const marker = text.search(CAPTURE_MARK);
  if (marker < 0) return undefined;
  // It may have been pasted after a prompt, or between fences.
  const before = text.slice(0, marker);
  const opening =
    /^\s*\{[^{]*$/.test(before) || !/\{\s*$/.test(before) ? Math.max(0, text.indexOf("{")) : before.lastIndexOf("{");
  const end = text.lastIndexOf("}");
  return text.slice(opening, end < marker ? undefined : end + 1);
}

/** A stream of server-sent events is JSON Lines with a field's name before each. */
function withoutEventFields(text: string): string {
  return /^(?:event: .*\r?\n)?data: \{/.test(text) ? text.replace(/^(?:data: |(?:event|id): .*)/gm, "").trim() : text;
}

function jsonValues(text: string): unknown[] | undefined {
  const body = withoutEventFields(text.trim().replace(/^```\w*\n|\n```$/g, ""));
  if (!/^(?:\{\s*["}]|\[\s*[[{"\]]|")/.test(body)) return undefined;
  checkJsonShape(body, LIMITS.wrapperValues);
  const whole = parsedJson(body);
  if (whole !== undefined) return [whole];
  const lines = body.split(/[\r\n]/).filter((line) => line.trim());
  const values = compact(lines.map(parsedJson));
  // The last line of a log is often cut.
  return values.length >= Math.max(1, lines.length - 1) && lines.length > 1 ? values : undefined;
}

function expandEscapes(line: string): string {
  if (!line.includes("\\n")) return line;
  const opening = ESCAPED_OUTPUT.exec(line);
  if (!opening) return line;
  const start = opening.index + opening[0].length;
  let end = start;
  while (end < line.length && line[end] !== opening[1]) end += line[end] === "\\" ? 2 : 1;
  const quoted = line.slice(start, end);
  if (!quoted.includes("\\n")) return line;
  return quoted.replace(/\\(?:[ux]((?<=u)[0-9a-f]{4}|(?<=x)[0-9a-f]{2})|(.))/gi, (_all, hex?: string, char = "") =>
    hex ? String.fromCharCode(Number.parseInt(hex, 16)) : (ESCAPES[char] ?? char),
  );
}

/** Chats and word processors curl quotes, and make a dash of two hyphens. */
function withPlainQuotes(text: string): string {
  return text
    .replace(/[“”„]/g, '"')
    .replace(/[‘’]/g, "'")
    .replace(/(?<= )[–—](?=[a-z])/g, "--");
}

/** Takes off, layer by layer, whatever was put around a transcript, collector output or capture. */
export function unwrap(input: string): Unwrapped {
  let text = input;
  let wasJson = false;
  for (let layer = 1; ; layer++) {
    const isWholeCapture = /^\s*\{\s*"format":\s?"guestscope-capture"/.test(text);
    if (isWholeCapture) return { captureJson: captureIn(text) as string };
    const values = layer < MAX_LAYERS ? jsonValues(text) : undefined;
    if (values && (values[0] as { schemaVersion?: unknown } | null)?.schemaVersion !== undefined)
      return { captureJson: text };
    const [only] = values ?? [];
    if ((only as { format?: unknown } | undefined)?.format === "guestscope-capture")
      return { captureJson: text.trim() };
    if (values && !text.includes("guestscope-capture") && isDump(text))
      return { lines: terminalLines(values.length > 1 ? text : dumpText(text, only), (line) => line), wasJson: true };
    if (values) {
      text = textInJson(values);
      wasJson = true;
      continue;
    }
    const plain = withPlainQuotes(text);
    // JSON that was logged or numbered must be parsed before its strings are taken apart.
    const bare =
      /[{[]/.test(plain) && layer < MAX_LAYERS
        ? withoutPrefixes(plain.split(/\r?\n/, LIMITS.lines + 1)).join("\n")
        : text;
    if (bare !== text && jsonValues(bare)) {
      text = bare;
      continue;
    }
    const lines = withoutPrefixes(terminalLines(plain, expandEscapes));
    const captureJson = plain.includes("guestscope-capture") && captureIn(lines.join("\n").replace(/^(?:> ?)+/gm, ""));
    return captureJson ? { captureJson } : { lines, wasJson };
  }
}
