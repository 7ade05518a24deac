import { unlessItThrows } from "../util/errors.ts";
import { compact, splitWords, unique } from "../util/text.ts";

// Finds the parts of an agent's settings by their shape, whichever agent wrote them and in whatever format.
//   { "model": "opus", "mcpServers": { "files": { "command": "npx", "args": ["files"] } },
//     "hooks": { "PreToolUse": [{ "hooks": [{ "command": "/opt/check.sh" }] }] } }

type Table = Record<string, unknown>;

export type Transport = "stdio" | "sse" | "http" | "websocket";

export interface McpServer {
  name: string;
  transport: Transport;
  isDisabled: boolean;
  /** Its command with the arguments, or its URL. They may hold secrets. */
  words: string[];
}

/** A setting that holds text, with the keys that lead to it joined by dots. */
export interface Setting {
  label: string;
  value: string;
  /** It is not the first word after its flag, so it may as well be an operand, such as a prompt. */
  isFurther?: boolean;
}

export interface AgentSettings {
  servers: McpServer[];
  /** `filters` say for which tools the hooks run. */
  hooks: { event: string; commands: string[]; filters: string[] }[];
  areHooksDisabled: boolean;
  /** Tools that are defined as a model's API takes them. */
  tools: { name: string; definition: string }[];
  /** The settings that limit the agent, such as its permissions, as words. */
  limits: string[];
  subagents: { name: string; definition: string }[];
  /** Which of the two lists the file has. Even an empty one is a place to add an entry. */
  lists: Set<"mcp-servers" | "hooks">;
  others: Setting[];
}

const MAX_DEPTH = 6;
const MAX_OTHERS = 2000;
const COMMAND_KEYS = ["command", "cmd"];
const URL_KEYS = ["url", "uri", "httpUrl", "serverUrl"];
const HOOK_ACTION_KEYS = ["command", "bash", "url", "prompt"];
/** `mcpServers`, `mcp_servers`, `amp.mcpServers` or just `mcp`, but not a list of names such as `allowedMcpServers`. */
const MCP_KEY = /(?:^|\.)(?:mcp(?:[-_]?servers?)?|context_servers)$/i;
const SCHEMA_KEYS = ["parameters", "input_schema", "inputSchema"];
const LIMIT_KEY = /^(?:permissions?|sandbox|approval|security|(?:dis)?allowed|disable)/i;
const OTHER_KIND_OF_SERVER = /lsp|language|debug/i;

function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isSwitchedOff(value: unknown): boolean {
  return isTable(value) && (value.enabled === false || value.disabled === true);
}

function stringsAt(table: Table, keys: readonly string[]): string[] {
  return keys.flatMap((key) => [table[key]].flat()).filter((value) => typeof value === "string");
}

/** The entries of a map, or of a list whose items have a `name`. */
function namedEntries(value: unknown): [string, Table][] {
  const entries = Array.isArray(value) ? value.map((item) => [item?.name, item]) : Object.entries(value ?? {});
  return entries.flatMap(([name, item]) => (typeof name === "string" && isTable(item) ? [[name, item]] : []));
}

function statedTransport(entry: Table): Transport | undefined {
  const stated = stringsAt(entry, ["type", "transport", "transportType"]).join(" ");
  if (/\b(?:stdio|local)\b/i.test(stated)) return "stdio";
  if (/\bsse\b/i.test(stated)) return "sse";
  if (/\b(?:ws|websocket)\b/i.test(stated)) return "websocket";
  return /http/i.test(stated) ? "http" : undefined;
}

function transportOfUrl(url: string): Transport {
  if (url.startsWith("ws")) return "websocket";
  return /\/sse\/?(?:$|\?)/.test(url) ? "sse" : "http";
}

function toServer([name, given]: [string, Table]): McpServer | undefined {
  // Some agents put these keys one level down, under `transport` or `command`.
  const entry: Table = Object.assign({}, given, ...[given.transport, given.command].filter(isTable));
  const command = stringsAt(entry, isTable(given.command) ? ["path"] : COMMAND_KEYS);
  const [url] = stringsAt(entry, URL_KEYS);
  if (!command[0] && !url) return undefined;
  return {
    name,
    transport: statedTransport(entry) ?? (command[0] ? "stdio" : transportOfUrl(url ?? "")),
    isDisabled: isSwitchedOff(entry),
    words: compact([...command, ...stringsAt(entry, ["args"]), url]),
  };
}

/** Under a key that does not say MCP, a list counts only if one of its servers is a command with arguments or says `stdio`. */
function serversAt(label: string, value: unknown, isMcpFile: boolean): McpServer[] {
  const entries = namedEntries(value);
  const speaksMcp = ([, entry]: [string, Table]): boolean =>
    statedTransport(entry) === "stdio" || (stringsAt(entry, COMMAND_KEYS).length > 0 && Array.isArray(entry.args));
  const mayBeList = /(?:servers|extensions)$/i.test(label) && !OTHER_KIND_OF_SERVER.test(label);
  const isList = /mcp|context_servers/i.test(label) || isMcpFile || (mayBeList && entries.some(speaksMcp));
  return isList ? compact(entries.map(toServer)) : [];
}

/** The text under some keys, however deep. */
function textsUnder(keys: readonly string[], value: unknown, depth = 0): string[] {
  if (typeof value !== "object" || !value || depth > MAX_DEPTH) return [];
  const own = isTable(value) ? stringsAt(value, keys).join(" ") : "";
  return own ? [own] : Object.values(value).flatMap((inner) => textsUnder(keys, inner, depth + 1));
}

/** A map from each event to its hooks, or a list of hooks that each name their `event`. */
function hooksAt(value: unknown): AgentSettings["hooks"] {
  const entries = Array.isArray(value) ? value.map((hook) => [hook?.event, hook]) : Object.entries(value ?? {});
  const events = unique(entries.map(([event]) => event)).filter((event) => typeof event === "string");
  return events.flatMap((event) => {
    const hooks = entries.filter(([each]) => each === event).map(([, hook]) => hook);
    const commands = textsUnder(HOOK_ACTION_KEYS, hooks);
    return commands.length ? { event, commands, filters: textsUnder(["matcher"], hooks) } : [];
  });
}

/** `{ "name": "search", "input_schema": {...} }`, or the same under `function`. */
function toolsAt(value: unknown): AgentSettings["tools"] {
  const list = Array.isArray(value) ? value.map((item) => item?.function ?? item) : [];
  return namedEntries(list)
    .filter(([, tool]) => SCHEMA_KEYS.some((key) => isTable(tool[key])))
    .map(([name, tool]) => ({ name, definition: JSON.stringify(tool) }));
}

function limitsIn(data: Table): string[] {
  const limits = Object.entries(data).filter(([key]) => LIMIT_KEY.test(key));
  // JSON.stringify throws on YAML that refers to itself.

  return limits.length
    ? splitWords(unlessItThrows(() => JSON.stringify(limits.sort(), undefined, 1).replace(/[",]/g, " ")) ?? "")
    : [];
}

function subagentsAt(value: unknown): AgentSettings["subagents"] {
  return namedEntries(value)
    .filter(([, entry]) => stringsAt(entry, ["prompt", "description", "instructions"]).length > 0)
    .map(([name, entry]) => ({ name, definition: JSON.stringify(entry) }));
}

/** Adds what `value` is to `found`. Returns false if it is none of the lists, so that its parts are looked at. */
function recognise(label: string, value: object, isMcpFile: boolean, found: AgentSettings): boolean {
  const isEmpty = !Object.keys(value).length;
  const servers = serversAt(label, value, isMcpFile);
  const hooks = /(?:^|\.)hooks$/i.test(label) ? hooksAt(value) : undefined;
  const subagents = /^(?:sub_?)?agents?$/i.test(label) ? subagentsAt(value) : [];
  if (servers.length || (isEmpty && MCP_KEY.test(label))) found.lists.add("mcp-servers");
  if (hooks && (hooks.length || isEmpty)) found.lists.add("hooks");
  found.servers.push(...servers);
  found.hooks.push(...(hooks ?? []));
  found.subagents.push(...subagents);
  const tools = toolsAt(value);
  found.tools.push(...tools);
  return servers.length + (hooks?.length ?? 0) + subagents.length + tools.length > 0;
}

/** `applies` says whether the settings under a key that is a folder's path are in force. */
export function readAgentSettings(data: unknown, fileName: string, applies: (path: string) => boolean): AgentSettings {
  const top = isTable(data) ? data : {};
  const found: AgentSettings = {
    servers: [],
    hooks: [],
    subagents: [],
    tools: [],
    lists: new Set(),
    others: [],
    areHooksDisabled: Object.keys(top).some((key) => /^disable.*hooks$/i.test(key) && top[key] === true),
    limits: limitsIn(top),
  };
  const isMcpFile = /mcp/i.test(fileName);
  const isInForce = ([key, value]: [string, unknown]): boolean =>
    !isSwitchedOff(value) && (!key.startsWith("/") || applies(key));
  function visit(label: string, value: unknown, depth: number): void {
    if (typeof value === "string" && found.others.length < MAX_OTHERS) found.others.push({ label, value });
    if (typeof value !== "object" || !value || depth > MAX_DEPTH || recognise(label, value, isMcpFile, found)) return;
    for (const [key, inner] of Object.entries(value).filter(isInForce))
      visit(Array.isArray(value) ? label : compact([label, key]).join("."), inner, depth + 1);
  }
  visit("", data, 0);
  return found;
}

/** For a file of no known format, such as `TOKEN_FILE=/run/token` or `acl allowed dstdomain "/etc/squid/allow"`. */
export function settingsInLines(text: string): Setting[] {
  const lines = text.matchAll(/^[ \t]*(\w[\w. \t-]{0,80}?)[ \t]*[=: ][ \t]*["']?((?:\w+:\/)?\/[^\s"']+)/gm);
  return Array.from(lines, ([, label = "", value = ""]) => ({ label, value })).slice(0, MAX_OTHERS);
}
