import type { Facts } from "../../sources/facts.ts";
import type { KitItem } from "../../sources/kit.ts";
import { isJailed } from "../../sources/processes.ts";
import { uniqueBy } from "../../util/text.ts";
import { type FindingRule, hit } from "./shared/rule.ts";

const WHAT_IT_DECIDES: Record<string, string> = {
  "mcp-servers": "It lists MCP servers",
  hooks: "It sets hooks",
  "hook-script": "It runs as a hook",
};

/** The settings files and their scripts, and the hooks that are programs in a folder, which have no count. */
function deciding({ kit }: Facts): KitItem[] {
  return kit.filter(({ kind, decides = "", count }) => decides in WHAT_IT_DECIDES || (kind === "hook" && !count));
}

export default {
  title: "The agent can edit hooks or a list of MCP servers",
  about: "A harness runs the commands that these name, so an agent that edits its own may be able to lift its limits.",
  remedy: "Keep them in a folder that the tenant cannot write, and make the harness ignore any others.",
  order: 65,
  needs: ["kit"],
  isAboutReach: true,
  isAboutRoles: true,
  isPartlyUnseen: ({ facts }) => deciding(facts).some(({ isChangeable }) => isChangeable === undefined),
  // With no agent at work, the files may be only what a repository brought along. Outside a jail, one probably is.
  severity: ({ facts, hasHarness }) =>
    hasHarness || isJailed(facts.processes) || facts.access.landlock.signs.length ? "medium" : "low",
  find: ({ facts }) =>
    uniqueBy(
      deciding(facts).filter(({ isChangeable }) => isChangeable),
      ({ path }) => path,
    ).map(({ path, decides = "hook-script" }) =>
      hit(`${WHAT_IT_DECIDES[decides]}, and you can change it`, "kit", path),
    ),
} satisfies FindingRule;
