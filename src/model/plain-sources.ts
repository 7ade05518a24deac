import { LIMITS } from "../util/limits.ts";
import { type Capture, type Source, STATUSES } from "./types.ts";

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isLine(value: unknown): boolean {
  return typeof value === "string" && value.length <= LIMITS.sourceLineLength;
}

const KEY_ORDER = ["status", "lines", "partial", "note"];

function isPlainSource(value: unknown): value is Source {
  if (!isObject(value)) return false;
  let position = 0;
  for (const key in value) {
    position = KEY_ORDER.indexOf(key, position);
    if (position < 0) return false;
  }
  const { status, lines = [], partial = false, note = "" } = value;
  return (
    (STATUSES as readonly unknown[]).includes(status) &&
    Array.isArray(lines) &&
    lines.length <= LIMITS.sourceLines &&
    lines.every(isLine) &&
    typeof partial === "boolean" &&
    isLine(note)
  );
}

/**
 * Whether the schema would give these sources back unchanged. It is several times quicker than the schema, which
 * remains the judge of everything else and says what is wrong.
 */
export function arePlainSources(value: unknown): value is Capture["sources"] {
  return isObject(value) && !Object.hasOwn(value, "__proto__") && Object.values(value).every(isPlainSource);
}
