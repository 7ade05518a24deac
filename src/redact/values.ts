import { probes } from "../catalogue/generated/probes.ts";
import { globAny } from "../util/glob.ts";
import { splitOnce } from "../util/text.ts";

// redact.awk does the same inside the box. test/collectors-agree.test.ts holds the two together.

export const REDACTED = "<redacted>";
/** Ends a command line of which more was not kept. */
export const CUT_MARK = "...";
export const SECRET = "<secret>";

const { secretNames, secretPrefixes, notSecretEndings, urlWords } = probes.redaction;
const IDENTIFIER = /[0-9a-f]{8}(?:[-_][0-9a-f]{4}){3}[-_][0-9a-f]{12}|[0-9a-f]{32,}/g;
const DEVICE_OR_ADDRESS = /^(?:(?:nvme|mmcblk|pmem|loop|enp)[0-9][0-9a-z]*|0x[0-9a-f]+|[0-9]+n8r?)$/;
const { valueLength, nameLength } = probes.collection.limits;

/** Whether a stored path stands for any of several real ones. */
export function holdsMask(text: string): boolean {
  return [REDACTED, SECRET, "<id>"].some((stand) => text.includes(stand));
}

export function isSecretName(name: string): boolean {
  const lower = name.toLowerCase();
  // --token-file, --max-tokens and their like say something about a secret or a count, and hold no secret.
  if (lower.includes("tokenizer") || notSecretEndings.includes(/[-_]([a-z]+)$/.exec(lower)?.[1] ?? "")) return false;
  return /^-*(?:key|pass|auth)$/.test(lower) || secretNames.some((part) => lower.includes(part));
}

export function hasSecretPrefix(text: string): boolean {
  return text.length >= 12 && secretPrefixes.some((prefix) => text.startsWith(prefix));
}

/** What stands in for a value that is not allowed through. */
export function mask(value: string, name = ""): string {
  if (value === "" || value === SECRET) return value;
  // Somebody has masked it already, or it names where the secret is.
  if (/^(?:[[<{$(]|\*\*|[xX]{3}|REDACTED|\.\.\.)/.test(value) && /^[^0-9]*$/.test(value)) return REDACTED;
  const looksSecret = isSecretName(name) || hasSecretPrefix(value) || /:\/\/[^/]*:[^/]*@/.test(value.slice(0, 2000));
  return looksSecret ? SECRET : REDACTED;
}

function occurrences(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}

function isRandomRun(run: string): boolean {
  if (run.length >= 20) return true;
  if (run.length < 8) return false;
  const digitGroups = occurrences(run, /[0-9]+/g);
  const isMixed = digitGroups >= 2 || (digitGroups === 1 && run.length >= 12) || occurrences(run, /[a-z][A-Z]/g) >= 4;
  return isMixed && !(run.length <= 12 && DEVICE_OR_ADDRESS.test(run));
}

export function isTokenLike(text: string): boolean {
  if (text.length < 8) return false;
  if (hasSecretPrefix(text)) return true;
  if (text.length >= 16 && /[a-z]/.test(text) && /[A-Z]/.test(text) && /[0-9]/.test(text)) return true;
  return text.split(/[^A-Za-z0-9]+/).some(isRandomRun);
}

/** A path with its ids and token-like segments replaced. */
export function redactPath(path: string): string {
  return path
    .split("/")
    .map((segment) => {
      const plain = segment.replace(IDENTIFIER, "<id>");
      return isTokenLike(plain) ? REDACTED : plain;
    })
    .join("/")
    .slice(0, valueLength);
}

/** Scheme, host, port and the listed words of the path. The scheme may be missing, as in `user@host:path`. */
export function redactUrl(url: string, keepsAnyPlainWord = false): string {
  const scheme = /^[A-Za-z][A-Za-z0-9+.-]*:\/\//.exec(url)?.[0] ?? "";
  const rest = url.slice(scheme.length);
  const at = rest.lastIndexOf("@");
  const user = rest.slice(0, Math.max(0, at));
  // An unescaped password and an @ in the path or query look alike, so neither side is safe.
  if (/[/?#\s]|[A-Z_]{3}=/.test(user)) return scheme + SECRET;
  const [authority = "", ...segments] = (rest.slice(at + 1).split(/[?#;, ]/)[0] ?? "").split("/");
  const login = at < 0 ? "" : `${user.includes(":") || user === SECRET || isTokenLike(user) ? SECRET : REDACTED}@`;
  const words = segments.map((word, i) => {
    const isPlain = /^(?:[a-z_.-]*|v[0-9][0-9a-z]?)$/.test(word) && !/[a-z]{16}/.test(word) && !isTokenLike(word);
    const isListed = keepsAnyPlainWord || word.split(/[-_.]/).every((part) => !part || globAny(urlWords, part));
    return isPlain && isListed && !isSecretName(segments[i - 1] ?? "") ? word : REDACTED;
  });
  return [scheme + login + redactAuthority(authority), ...words].join("/").slice(0, valueLength);
}

function redactAuthority(authority: string): string {
  if (/^\[[0-9A-Fa-f:.]+\](?::[0-9]+)?$/.test(authority)) return authority;
  const [host, port] = splitOnce(authority, ":");
  const name = host
    .split(".")
    .map((label) => (isTokenLike(label) || label.includes("=") ? REDACTED : label))
    .join(".");
  return port === undefined ? name : `${name}:${/^[0-9]{0,5}$/.test(port) ? port : REDACTED}`;
}

/** For a value whose name is on an allow-list: it is kept, less anything in it that could be a credential. */
export function redactValue(value: string): string {
  const isDeviceAddress = /^[0-9]+[KMG]?@(?:0x[0-9a-fA-F]+(?::[0-9]+)*|\.\.\.)$/.test(value);
  if (isDeviceAddress) return value;
  if (value.includes("://") || (value.includes("@") && !/^\/[^/:][^:]*$/.test(value))) return redactUrl(value);
  // Settings within the value, and words joined by colons, could be a login. Addresses and device specs are not.
  const plain = value.replace(/^(?:PART)?(?:UUID|LABEL)=/, "");
  const isAddressList = /^[0-9.]*:[0-9.]*:[0-9.]*:/.test(plain);
  if (/[=&]/.test(plain) || (!isAddressList && /[a-z]:.*:.*[g-z]/i.test(plain.slice(0, valueLength))))
    return mask(value);
  return redactPath(value.split(/[?; ]/)[0] ?? "");
}

/** For a flag that takes a place: a URL, a path, a host with its port, a number or one word. */
export function redactPlace(value: string): string {
  const isPlace = /:\/\/|^(?:unix:)?\/|^[\w.-]*(?::\d{1,5}){0,2}$|^\[[0-9a-f:]+\]:\d+$/.test(value);
  return isPlace ? redactValue(value) : mask(value);
}

/** The name of a variable, flag or parameter, unless it could itself be a secret. */
export function isPlainName(name: string): boolean {
  if (name.length > nameLength || !/^[A-Za-z0-9_.-]+$/.test(name)) return false;
  return !isTokenLike(name);
}
