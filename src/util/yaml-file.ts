import { type Document, isMap, isNode, isScalar, Lexer, LineCounter, parseAllDocuments, type Range, visit } from "yaml";
import * as z from "zod/mini";
import { InputError, messageOf } from "./errors.ts";
import { LIMITS } from "./limits.ts";
import { type Path, quote, toProblem } from "./schema-problems.ts";
import { didYouMean } from "./spelling.ts";

type JsonSchema = z.core.JSONSchema.JSONSchema;

const jsonSchemas = new Map<z.ZodMiniType, JsonSchema>();

/** A range in a file. Lines and columns count from 1, and the end column is exclusive. */
export interface FileRange {
  startLine: number;
  startColumn: number;
  endLine: number;
  endColumn: number;
}

function normalizedKey(key: string): string {
  return key.toLowerCase().replace(/[-_ ]/g, "");
}

function childShape(shape: JsonSchema, step: PropertyKey): JsonSchema {
  if (shape.items && typeof step !== "number") return childShape(childShape(shape, 0), step);
  const child = typeof step === "number" ? shape.items : shape.properties?.[String(step)];
  return typeof child === "object" && !Array.isArray(child) ? child : {};
}

/** One document of a YAML file. Every error about it names the file and the line. */
export class YamlDocument {
  constructor(
    private readonly document: Document.Parsed,
    private readonly file: string,
    private readonly lines: LineCounter,
  ) {}

  fail(path: Path, message: string): never {
    throw new InputError(`${this.file}:${this.placeOf(path).startLine}: ${message}`);
  }

  /** The position of the key or item at `path`, or of its nearest ancestor that exists. */
  placeOf(path: Path): FileRange {
    const [from, to] = this.rangeOf(path);
    const [start, end] = [this.lines.linePos(from), this.lines.linePos(to)];
    return { startLine: start.line, startColumn: start.col, endLine: end.line, endColumn: end.col };
  }

  /** Fails unless each given id is one of the choices. */
  expectAmong(what: string, choices: readonly string[], path: Path, given: string | string[] | undefined): void {
    for (const [i, id] of [given ?? []].flat().entries()) {
      if (!choices.includes(id)) this.fail([...path, i], `unknown ${what} ${quote(id)}${didYouMean(id, choices)}`);
    }
  }

  parse<T>(schema: z.ZodMiniType<T>): T {
    const shape = jsonSchemas.get(schema) ?? z.toJSONSchema(schema, { unrepresentable: "any" });
    jsonSchemas.set(schema, shape);
    const result = schema.safeParse(this.normalizeKeys(this.value(), shape, []), { reportInput: true });
    if (result.success) return result.data;
    const { issues } = result.error;
    // A misspelt key also leaves the right one missing; the misspelling is the cause.
    const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? (issues[0] as z.core.$ZodIssue);
    const problem = toProblem(issue, (path) => Object.keys(path.reduce(childShape, shape).properties ?? {}));
    return this.fail(problem.path, problem.message);
  }

  private value(): unknown {
    try {
      return this.document.toJS({ maxAliasCount: 100 });
    } catch (error) {
      return this.fail([], messageOf(error));
    }
  }

  /** Gives keys typed in another case, or with other separators, their proper spelling. */
  private normalizeKeys(value: unknown, shape: JsonSchema, path: Path): unknown {
    if (path.length > LIMITS.nesting) this.fail([], `nested deeper than the limit of ${LIMITS.nesting}`);
    if (Array.isArray(value))
      return value.map((item, i) => this.normalizeKeys(item, childShape(shape, i), [...path, i]));
    if (typeof value !== "object" || value === null) return value;
    const known = Object.keys((shape.items ? childShape(shape, 0) : shape).properties ?? {});
    const entries = new Map<string, unknown>();
    for (const [typed, item] of Object.entries(value)) {
      const key = known.find((name) => normalizedKey(name) === normalizedKey(typed)) ?? typed;
      if (entries.has(key)) this.fail([...path, typed], `the key "${key}" is given twice`);
      entries.set(key, this.normalizeKeys(item, childShape(shape, key), [...path, key]));
    }
    return Object.fromEntries(entries);
  }

  private rangeOf(path: Path): Range {
    let node: unknown = this.document.contents;
    let range = this.document.contents?.range ?? [0, 0, 0];
    for (const step of path) {
      let marker: unknown;
      if (isMap(node)) {
        // A single mapping is accepted in place of a list, so there is no index to follow.
        if (typeof step === "number") continue;
        const pair = node.items.findLast(
          ({ key }) => isScalar(key) && normalizedKey(String(key.value)) === normalizedKey(String(step)),
        );
        marker = pair?.key;
        node = pair?.value;
      } else {
        marker = node = (node as { items?: unknown[] } | null | undefined)?.items?.[Number(step)];
      }
      if (isNode(marker)) range = marker.range ?? range;
    }
    return range;
  }
}

/** The parser is recursive, so input that would overflow its stack is rejected first. */
function isTooDeep(text: string): boolean {
  let brackets = 0;
  let blocksOnLine = 0;
  for (const token of new Lexer().lex(text)) {
    if (token === "[" || token === "{") brackets++;
    else if (token === "]" || token === "}") brackets--;
    else if (!brackets && ["-", "?", ":"].includes(token)) blocksOnLine++;
    else if (token === "\n") blocksOnLine = 0;
    if (brackets + blocksOnLine > LIMITS.nesting) return true;
  }
  return false;
}

export function readYamlDocuments(typed: string, file: string): YamlDocument[] {
  if (typed.length > LIMITS.yamlBytes) {
    throw new InputError(`${file}: larger than the limit of ${LIMITS.yamlBytes / 1024} KiB`);
  }
  // Old Macs end lines with a lone CR, web pages indent with no-break spaces, and chats add fences.
  const text = typed
    .replace(/\r\n?/g, "\n")
    .replaceAll("\u00a0", " ")
    .replace(/^```\w*$/gm, "");
  if (isTooDeep(text)) throw new InputError(`${file}: nested deeper than the limit of ${LIMITS.nesting}`);
  const lineCounter = new LineCounter();
  const where = (offset: number): string => `${file}:${lineCounter.linePos(offset).line}`;
  const documents: YamlDocument[] = [];
  for (const document of parseAllDocuments(text, { lineCounter, prettyErrors: false, logLevel: "silent" })) {
    const [problem] = [...document.errors, ...document.warnings];
    if (problem) throw new InputError(`${where(problem.pos[0])}: ${problem.message}`);
    visit(document, {
      Alias(_key, alias) {
        if (alias.resolve(document)) return;
        throw new InputError(`${where(alias.range?.[0] ?? 0)}: a value that starts with * must be in quotes`);
      },
    });
    const isBlank = !document.contents || (isScalar(document.contents) && document.contents.value === null);
    if (!isBlank) documents.push(new YamlDocument(document, file, lineCounter));
  }
  if (!documents.length) throw new InputError(`${file}: it is empty`);
  return documents;
}
