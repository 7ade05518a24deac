import { probes } from "../catalogue/generated/probes.ts";
import { isSecretName, isTokenLike, redactPath } from "./values.ts";

/** What collection found to be so in the box. A transcript has no such check. */
export interface ArgumentCheck {
  exists: (path: string) => boolean;
  listensOn: (port: string) => boolean;
}

const BOOLEAN = /^(?:true|false|yes|no|on|off|none|null|[01])$/i;
const ADDRESS = /^(?:(?:\d{1,3}(?:\.\d{1,3}){3}|localhost|\[::1?\])(?::\d{1,5})?|::1?|:\d{1,5})$/;
const PATH = /^(?:\/[\w.@+-]+)+\/?$/;
const MODEL_PART = /^(?:[a-z]{1,9}|\d{1,9}|[a-z]?\d{1,3}[a-z]?)$/;

export function isBoolean(value: string): boolean {
  return BOOLEAN.test(value);
}

/** A path with no part that looks like a token is where a secret is kept, not a secret. */
export function isPlainPath(value: string): boolean {
  return PATH.test(value) && value.lastIndexOf("/") > 0 && !value.split("/").some(isTokenLike);
}

/** Such as `claude-sonnet-4-5`, after up to three words that name its provider. */
function isModelName(value: string, prefixesLeft = 3): boolean {
  const [family = "", ...parts] = value.split(/[-.:@]/);
  const isKnown = probes.redaction.modelFamilies.includes(family.replace(/\d{1,2}$/, ""));
  if (isKnown && parts.length < 8 && parts.every((part) => MODEL_PART.test(part))) return true;
  const prefix = /^[a-z_-]{1,16}[/.]/.exec(value)?.[0];
  return prefix !== undefined && prefixesLeft > 0 && isModelName(value.slice(prefix.length), prefixesLeft - 1);
}

/** An argument's value, if it is provably no secret. */
export function publicValue(value: string, flag: string, box: ArgumentCheck | undefined): string | undefined {
  if (isBoolean(value)) return value;
  if (PATH.test(value) && box?.exists(value)) return redactPath(value);
  if (isSecretName(flag)) return undefined;
  const isPort = /^\d{1,5}$/.test(value) && (/[-_.]port$/i.test(flag) || (flag !== "-p" && box?.listensOn(value)));
  return isPort || ADDRESS.test(value) || (/^-m$|model$/.test(flag) && isModelName(value)) ? value : undefined;
}
