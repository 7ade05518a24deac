import type { Plan } from "../catalogue/plan.ts";
import { probes } from "../catalogue/probes.ts";
import { splitBootLine } from "../formats/cmdline.ts";
import { looksLikeHost } from "../formats/host-name.ts";
import { entryOf, splitTitle } from "../process/argv.ts";
import { matchesProcess } from "../process/match.ts";
import { globAny } from "../util/glob.ts";
import { splitOnce, splitWords } from "../util/text.ts";
import { type ArgumentCheck, isPlainPath, publicValue } from "./public-values.ts";
import {
  CUT_MARK,
  isPlaceholder,
  isSafeName,
  isSecretName,
  mask,
  PLACEHOLDER,
  REDACTED,
  redactEndpoint,
  redactPath,
  redactUrl,
  redactValue,
  SECRET,
} from "./values.ts";

const rules = probes.redaction;
const { limits } = probes.collection;

/** An address, an autoconfiguration method or a network device. */
const NETWORK_FIELD =
  /^(?:[0-9.]*|on|off|none|any|both|dhcp6?|auto6|bootp|rarp|ibft|(?:eth|en[opsx]|tap|wlan)[0-9][0-9a-z]*)$/;
const HOSTNAME_AND_DEVICE_FIELDS = [4, 5];

/** `ip=192.0.2.2::192.0.2.1:255.255.255.0:myhost:eth0:off`. Only the host name and device may be any word. */
function isNetworkSetting(value: string): boolean {
  const fields = value.replace(/\[[0-9a-f:]+\]/g, "").split(":");
  return fields.every((field, i) => HOSTNAME_AND_DEVICE_FIELDS.includes(i) || NETWORK_FIELD.test(field));
}

function redactAssignment(name: string, value: string, allowed: readonly string[]): string {
  // Base64 padding makes a bare secret look like an assignment.
  if (!isSafeName(name) || (/^=*$/.test(value) && /[a-z]/.test(name) && /[A-Z0-9]/.test(name))) return REDACTED;
  const isAllowed = globAny(allowed, name) && !isSecretName(name) && (name !== "ip" || isNetworkSetting(value));
  return `${name}=${isAllowed ? redactValue(value) : mask(value, name)}`;
}

function redactFlagValue(value: string, flag: string, plan: Plan, box: ArgumentCheck | undefined): string {
  const kept = publicValue(value, flag, box);
  if (kept !== undefined) return kept;
  if (isSecretName(flag)) return isPlainPath(value) ? REDACTED : mask(value, flag);
  if (plan.publicWords.includes(value)) return value;
  if (globAny(rules.argumentValues, flag)) return redactEndpoint(value);
  return /^(?:https?|wss?):\/\//.test(value) ? redactUrl(value) : mask(value);
}

/** `--name` or `--name=value` */
function redactLongFlag(word: string, plan: Plan, box: ArgumentCheck | undefined): string {
  const [name, value] = splitOnce(word, "=");
  if (!isSafeName(name) || (value !== undefined && /^=+$/.test(value))) return REDACTED;
  return value === undefined ? word : `${name}=${redactFlagValue(value, name, plan, box)}`;
}

function redactArgument(word: string, previous: string, plan: Plan, box?: ArgumentCheck): string {
  const flag = /^-[^=]+$/.test(previous) ? previous : "";
  if (plan.publicWords.includes(word)) return word;
  if (isSecretName(flag) && !/^--[a-z-]*$/.test(word)) return redactFlagValue(word, flag, plan, box);
  if (word === "--" || word === "-") return word;
  // It may be the next flag or a password that starts with dashes, so it is neither kept nor called a secret.
  if (isSecretName(flag) && !flag.startsWith("--no-")) return REDACTED;
  if (word.startsWith("--")) return redactLongFlag(word, plan, box);
  // A short flag may have its value attached, as in -pPASSWORD.
  if (/^-[A-Za-z0-9]/.test(word)) return word.slice(0, 2) + mask(word.slice(2));
  const [name, value] = splitOnce(word, "=");
  const isSetting = value !== undefined && /^[A-Z_]+$/.test(name) && !globAny(rules.argumentValues, flag);
  return isSetting ? redactAssignment(name, value, []) : redactFlagValue(word, flag, plan, box);
}

function redactArguments(words: readonly string[], plan: Plan): string[] {
  return words.map((word, i) => redactArgument(word, words[i - 1] ?? "", plan));
}

export function redactBootLine(line: string, plan: Plan): string {
  const words = splitBootLine(line);
  const end = words.includes("--") ? words.indexOf("--") : words.length;
  const kernel = words.slice(0, end).map((word, i) => {
    const previous = words[i - 1] ?? "";
    if (word.startsWith("-") || previous.startsWith("-")) return redactArgument(word, previous, plan);
    if (rules.bootFlags.includes(word) || plan.publicWords.includes(word)) return word;
    const [name, value] = splitOnce(word, "=");
    return value === undefined ? mask(word) : redactAssignment(name, value, rules.bootValues);
  });
  return [...kernel, ...redactArguments(words.slice(end), plan)].join(" ");
}

function isCataloguedModule(words: readonly string[], plan: Plan): boolean {
  const [name = ""] = words;
  return (
    plan.publicWords.includes(name) ||
    plan.programNames.includes(name.slice(0, 15)) ||
    matchesProcess(plan.bystanders, [words.join(" ")])
  );
}

/** The position of the script or module if its name may be stored, or else undefined. */
function keptEntryIndex(argv: readonly string[], plan: Plan, box: ArgumentCheck | undefined): number | undefined {
  const { kind, index } = entryOf(argv) ?? {};
  // In a live box a running module must exist, so its name is not a secret. A transcript gives no such proof.
  const isKnownModule = kind === "module" && (box || isCataloguedModule(argv.slice(index), plan));
  return kind === "script" || isKnownModule ? index : undefined;
}

/** Whether the word before this one was a masked operand or value, so that this one may go on with a prompt. */
function followsMaskedWord(shown: readonly string[]): boolean {
  return shown.length > 1 && shown.at(-1) === REDACTED;
}

/** ps joins the arguments with spaces, so a word such as `--force` may be in a prompt and be no flag. */
function mayBeInPrompt(flag: string, shown: readonly string[]): boolean {
  const [name] = splitOnce(flag, "=");
  const isKnown = [rules.agentFlags, rules.promptFlags, rules.argumentValues].some((flags) => globAny(flags, name));
  const before = shown.at(-2) ?? "";
  return !isKnown && !isSecretName(name) && (before === REDACTED || globAny(rules.promptFlags, before));
}

/** Masks what is left of a word of a prompt. The mask stays `<secret>` if the word looked like one. */
function redactPromptWord(word: string, redacted: string, plan: Plan, box?: ArgumentCheck): string {
  if (plan.publicWords.includes(word) || (redacted.startsWith("/") && box?.exists(word))) return redacted;
  return redacted.includes(SECRET) ? SECRET : REDACTED;
}

/** Redacts the argument that comes after those in `shown`. */
function redactNextArgument(
  argv: readonly string[],
  shown: readonly string[],
  plan: Plan,
  box?: ArgumentCheck,
): string {
  const word = argv[shown.length] as string;
  const previous = shown.length > 1 ? (argv[shown.length - 1] as string) : "";
  const redacted = redactArgument(word, previous, plan, box);
  const [name, value] = splitOnce(word, "=");
  const isFlag = /^-\S*$/.test(name);
  if (isFlag && !box && word.length > 2 && followsMaskedWord(shown) && mayBeInPrompt(word, shown))
    return redactPromptWord(word, redacted, plan);
  if (isFlag) {
    const isPrompt = value !== undefined && (/\s/.test(value) || globAny(rules.promptFlags, name));
    const [kept, keptValue] = splitOnce(redacted, "=");
    return isPrompt && keptValue ? `${kept}=${redactPromptWord(value, keptValue, plan, box)}` : redacted;
  }
  const isPrompt = /\s/.test(word) || followsMaskedWord(shown) || globAny(rules.promptFlags, previous);
  return isPrompt && redacted ? redactPromptWord(word, redacted, plan, box) : redacted;
}

/** ps cuts a line at the terminal's width, so its last word could be `https://ada.lovelace` of `...:pw@host`. */
function withoutCutLogin(word: string): string {
  return word.replace(/(?<=:\/\/)[^/:@<[]+$/, (host) =>
    looksLikeHost(host) || /^[\d.]+$|^localhost$/.test(host) ? host : REDACTED,
  );
}

/** A process's arguments as one line, with values masked: `node app.js --port 8080 --token <secret>`. */
export function redactCommand(rawArgv: readonly string[], plan: Plan, isCut = false, box?: ArgumentCheck): string {
  const argv = splitTitle(rawArgv);
  const script = keptEntryIndex(argv, plan, box);
  const shown: string[] = [];
  for (const [i, word] of argv.slice(0, limits.arguments).entries()) {
    if (i === 0) shown.push(/[=:]./.test(word) ? mask(word) : redactPath(word));
    else shown.push(i === script ? redactPath(word) : redactNextArgument(argv, shown, plan, box));
  }
  if (!box) shown.push(withoutCutLogin(shown.pop() ?? ""));
  if (isCut || argv.length > limits.arguments) shown.push(CUT_MARK);
  return shown.filter((word, i) => word !== "" && (word !== REDACTED || shown[i - 1] !== REDACTED)).join(" ");
}

/** `NAME`, or `NAME=value` if it is allow-listed or empty. Undefined when even the name is unsafe. */
export function redactVariable(name: string, value: string, plan: Plan): string | undefined {
  if (!isSafeName(name) || rules.environmentIgnored.includes(name)) return undefined;
  if (value === "" || plan.publicWords.includes(`${name}=${value}`)) return `${name}=${value}`;
  if (globAny(probes.inference.credentialVariables, name) && isPlaceholder(value)) return `${name}=${PLACEHOLDER}`;
  if (isSecretName(name) || name.toLowerCase().endsWith("no_proxy")) return name;
  if (globAny(rules.environmentUrls, name)) return `${name}=${redactUrl(value)}`;
  const isListed = rules.environmentValues.includes(name) || probes.inference.trustVariables.includes(name);
  return isListed ? `${name}=${redactValue(value)}` : name;
}

/** The first word of the kernel's short name for a process, since a title such as `npm exec --x=y` has arguments. */
export function redactProcessName(name: string): string {
  return redactPath(splitWords(name)[0] ?? "?");
}
