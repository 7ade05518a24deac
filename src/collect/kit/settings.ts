import { posix } from "node:path";
import { type AgentSettings, readAgentSettings, settingsInLines } from "../../formats/agent-settings.ts";
import { withoutSecrets } from "../../redact/kit.ts";
import type { Whose } from "../../sources/kit.ts";
import { compact, splitWords } from "../../util/text.ts";
import type { Budget } from "./budget.ts";
import { SETTINGS_ENDING } from "./folders.ts";
import { digestOf, type FoundItem } from "./found.ts";

/** Most settings belong to other tools. A file with none of these words is not parsed, so no parser need be loaded. */
const TELLING_WORD =
  /mcp|servers|extensions|hooks|model|agent|skill|prompt|instruction|memory|vault|token|allow|backend/i;

/** What a file or an argument says. `isInForce` tells whether the settings for some folder apply to the agent. */
export async function parseAgentSettings(
  name: string,
  text: string,
  isInForce: (folder: string) => boolean,
): Promise<AgentSettings> {
  const isStructured = SETTINGS_ENDING.test(name) || text.trimStart().startsWith("{");
  if (!isStructured) return { ...readAgentSettings({}, name, isInForce), others: settingsInLines(text) };
  const parser = TELLING_WORD.test(`${name} ${text}`) ? await import("../../formats/settings-file.ts") : undefined;
  return readAgentSettings(await parser?.parseSettings(name, text), name, isInForce);
}

/** The script in a hook's command, such as `bash "$PROJECT_DIR"/.hooks/check.sh`. `bases` are what a variable may stand for. */
function scriptOf(command: string, bases: readonly string[], budget: Budget): string | undefined {
  const paths = splitWords(command.replace(/["']/g, ""))
    .slice(0, 3)
    .filter((word) => word.includes("/") && !/^\/(?:usr\/)?s?bin\//.test(word) && !word.includes("://"))
    .flatMap((word) => bases.map((base) => posix.resolve(base, word.replace(/^(?:~|\$\{?\w+\}?)\//, ""))));
  return paths.find((path) => budget.isFile(path));
}

/** The servers, hooks and subagents that some settings hold. `path` is missing if they were given as an argument. */
export function itemsOfSettings(
  { servers, hooks, subagents, lists }: AgentSettings,
  at: { path?: string; whose: Whose; bases: string[] },
  budget: Budget,
): FoundItem[] {
  const { path, whose, bases } = at;
  const scripts = compact(hooks.flatMap(({ commands }) => commands.map((command) => scriptOf(command, bases, budget))));
  return [
    ...servers.map(({ name, transport, isDisabled, words }): FoundItem => {
      const digest = digestOf(...withoutSecrets(words));
      return { kind: "mcp-server", name, path, whose, transport, isDisabled: isDisabled || undefined, digest };
    }),
    ...hooks.map(({ event, commands }): FoundItem => {
      const digest = digestOf(...withoutSecrets(commands.flatMap(splitWords)));
      return { kind: "hook", name: event, path, whose, count: commands.length, digest };
    }),
    ...subagents.map(
      ({ name, definition }): FoundItem => ({ kind: "subagent", name, path, whose, digest: digestOf(definition) }),
    ),
    ...(path ? [...lists] : []).map((decides): FoundItem => ({ kind: "settings", path, whose, decides })),
    ...scripts.map(
      (script): FoundItem => ({
        kind: "settings",
        path: script,
        whose,
        decides: "hook-script",
        digest: digestOf(budget.start(script)),
      }),
    ),
  ];
}
