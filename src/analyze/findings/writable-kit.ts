import { uniqueBy } from "../../util/text.ts";
import { type FindingRule, hit } from "./shared/rule.ts";

const WHAT_IT_DECIDES: Record<string, string> = {
  "mcp-servers": "It lists the agent's MCP servers",
  hooks: "It sets the agent's hooks",
  "hook-script": "One of the agent's hooks runs it",
};

export default {
  title: "The agent can edit its own hooks or list of MCP servers",
  about:
    "The harness runs the commands that these name, so an agent that edits them may be able to lift its own limits.",
  remedy: "Keep them in a folder that the tenant cannot write, and make the harness ignore any others.",
  order: 65,
  needs: ["kit"],
  isAboutReach: true,
  isAboutRoles: true,
  isPartlyUnseen: ({ facts }) =>
    facts.kit.some(({ kind, isChangeable }) => kind === "settings" && isChangeable === undefined),
  // With no agent at work, the files may be only what a repository brought along. Outside a jail, one probably is.
  severity: ({ facts, hasHarness }) =>
    hasHarness || facts.processes.list.some(({ pid, kind }) => pid === 1 && kind === "jail") ? "medium" : "low",
  find: ({ facts }) => {
    const deciding = facts.kit.filter(({ kind, isChangeable }) => isChangeable && ["settings", "hook"].includes(kind));
    const settingsFirst = deciding.sort((a, b) => Number(b.kind === "settings") - Number(a.kind === "settings"));
    return uniqueBy(settingsFirst, ({ path }) => path).map(({ path, decides = "hook-script" }) =>
      hit(`${WHAT_IT_DECIDES[decides]}, and you can change it`, "kit", path),
    );
  },
} satisfies FindingRule;
