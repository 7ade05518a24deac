import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { hasSecretPrefix, isLongAndMixed, isRandomRun, mentionsTunnel, UUID_OR_HASH } from "./values.ts";

// The reach stores paths so that no two are alike, which `redactPath` does not promise.

/** What a record cannot hold, and the percent sign, which escapes it. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is escaped
const UNSTORABLE = /[\x00-\x1f\x7f"%]/g;
const HIGH_BYTE = /[\x80-\xff]/g;
const MAX_LENGTH = 3000;
/** Shorter random runs are usual in names, as in `libpcre2x86`. */
const MIN_SECRET_RUN = 12;

function percentEncode(byte: string): string {
  return `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;
}

function masked(kind: string, text: string): string {
  return `<${kind}:${createHash("sha256").update(text).digest("hex").slice(0, 12)}>`;
}

function mayBeSecret(name: string): boolean {
  const words = name.split(/[^A-Za-z0-9]+/);
  const randomRuns = words.filter((run) => /\d/.test(run) && isRandomRun(run));
  const isMixed = isLongAndMixed(name);
  const hasKey = name.split(/[^\w-]/).some(hasSecretPrefix);
  return hasKey || mentionsTunnel(name) || randomRuns.some((run) => isMixed || run.length >= MIN_SECRET_RUN);
}

function maskName(name: string): string {
  if (name.length < MIN_SECRET_RUN) return name;
  return mayBeSecret(name.replace(UUID_OR_HASH, "-"))
    ? masked("redacted", name)
    : name.replace(UUID_OR_HASH, (id) => masked("id", id));
}

function finish(escaped: string): string {
  const path = escaped.split("/").map(maskName).join("/");
  return path.length > MAX_LENGTH ? path.slice(0, MAX_LENGTH) + masked("cut", path) : path;
}

/** A path as the reach stores it. A name that could be a secret or a machine's id is replaced by its digest. */
export function exactPath(path: string): string {
  return finish(path.replace(UNSTORABLE, percentEncode));
}

/** The same for a path with one character for each of its bytes, which need not be UTF-8. */
export function exactPathOfBytes(bytes: string): string {
  const names = bytes.split("/").map((name) => {
    const escaped = name.replace(UNSTORABLE, percentEncode);
    const encoded = Buffer.from(escaped, "latin1");
    return isUtf8(encoded) ? encoded.toString() : escaped.replace(HIGH_BYTE, percentEncode);
  });
  return finish(names.join("/"));
}
