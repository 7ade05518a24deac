import type * as z from "zod/mini";
import { didYouMean } from "./spelling.ts";
import { clip } from "./text.ts";

export type Path = readonly PropertyKey[];

interface Problem {
  path: Path;
  message: string;
}

const TYPE_NAMES: Record<string, string> = {
  object: "a mapping of keys to values",
  record: "a mapping of keys to values",
  array: "a list",
  tuple: "a list",
  string: "text",
  boolean: "true or false",
};

/** A value as short JSON, for an error message. */
export function quote(value: unknown): string {
  return clip(JSON.stringify(value) ?? "nothing", 60);
}

function complaintOf(issue: z.core.$ZodIssue): string {
  const { input } = issue;
  if (input === undefined) return "is missing";
  if (input === null) return "has no value";
  if (issue.code === "invalid_type") return `must be ${TYPE_NAMES[issue.expected] ?? `a ${issue.expected}`}`;
  if (issue.code === "too_big") return `is over the limit of ${issue.maximum}`;
  if (issue.code === "too_small") return issue.origin === "number" ? "is too small" : "is empty";
  if (issue.code !== "invalid_value") return issue.message === "Invalid input" ? "is not valid" : issue.message;
  if (typeof issue.values[0] === "number") return `must be the number ${issue.values.join(" or ")}`;
  return `cannot be ${quote(input)}${didYouMean(String(input), issue.values.map(String))}`;
}

/** A zod issue in plain words. `keysAt` gives the keys that the mapping at a path may have. */
export function toProblem(issue: z.core.$ZodIssue, keysAt: (path: Path) => string[] = () => []): Problem {
  const { path } = issue;
  const subject = path.length ? clip(path.map(String).join("."), 80) : "the document";
  if (issue.code === "unrecognized_keys") {
    const key = issue.keys[0] ?? "";
    const parent = keysAt(path).find((known) => keysAt([...path, known]).includes(key));
    const advice = parent ? `; it belongs under "${parent}", indented` : didYouMean(key, keysAt(path));
    return { path: [...path, key], message: `unknown key ${quote(key)}${advice}` };
  }
  return { path, message: `${subject} ${complaintOf(issue)}` };
}
