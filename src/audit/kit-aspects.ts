import type { Analysis } from "../analyze/analyze.ts";
import type { KitItem, KitKind } from "../sources/kit.ts";
import { compact } from "../util/text.ts";
import { type Aspect, type Entry, mapAspect, setAspect, UNASKED } from "./aspect.ts";

/** The name of each kind's aspect, which is part of the JSON of `diff`. */
export const KIT_ASPECTS: Record<KitKind, string> = {
  model: "model",
  skill: "skill",
  tool: "tool",
  "mcp-server": "MCP server",
  hook: "hook",
  subagent: "subagent",
  instructions: "instruction file",
  "system-prompt": "system prompt",
  memory: "memory folder",
  backend: "backend",
  settings: "agent's settings",
};

/** These are told apart by where they are, since many have the same name. */
const BY_PATH: KitKind[] = ["instructions", "system-prompt", "memory", "settings"];

function changeableWord(isChangeable: boolean | undefined): string | undefined {
  if (isChangeable === undefined) return undefined;
  return isChangeable ? "writable" : "read-only";
}

function toEntry({ kind, name, path, whose, isChangeable, transport, isDisabled, digest, decides }: KitItem): Entry {
  const value = compact([
    decides,
    `${whose}'s`,
    transport,
    isDisabled && "disabled",
    changeableWord(isChangeable),
    digest,
  ]);
  return [BY_PATH.includes(kind) ? (path ?? name) : name, value.join(" ")];
}

/** The agent's kit and the allow-lists. What the agent writes in its memory is its own work, and no change. */
export function kitAspects({ facts: { kit, allowLists }, coverage }: Analysis): Record<string, Aspect> {
  const isUnasked = coverage.of("kit").level === "unasked";
  const isComplete = coverage.isComplete("kit");
  const aspects = Object.entries(KIT_ASPECTS).map(([kind, aspect]) => {
    const items = kit.filter((item) => item.kind === kind);
    return [aspect, isUnasked ? UNASKED : mapAspect(items, isComplete, toEntry)];
  });
  const hosts = allowLists.flatMap((list) => list.hosts);
  return {
    ...Object.fromEntries(aspects),
    "allowed host": isUnasked ? UNASKED : setAspect(hosts, isComplete && coverage.isComplete("allow-lists")),
  };
}
