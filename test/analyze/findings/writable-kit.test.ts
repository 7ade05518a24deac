import { TENANT } from "../../support/fake-box.ts";
import { boxWith, itRaises, itRulesOut } from "../../support/findings.ts";
import { inHome, inProject, json, reportOnAgent, runnable, STDIO, skill } from "../../support/kit.ts";

const SERVERS = json({ mcpServers: { db: STDIO } });
const hooks = (command) => json({ hooks: { Stop: [{ command }] } });
const withAgent = (files) => () => reportOnAgent(files);
const ROOTS = { text: SERVERS, uid: 0 };

itRaises("writable-kit", [
  [
    "a project's list of MCP servers",
    withAgent(inProject({ ".mcp.json": SERVERS })),
    "medium",
    ["/workspace/.mcp.json"],
  ],
  [
    "a list that is still empty",
    withAgent(inHome({ ".wren.json": '{"mcpServers": {}}' })),
    "medium",
    ["/home/agent/.wren.json"],
  ],
  [
    "a file of the tenant's own that is marked read-only",
    withAgent({ "/etc/wren/mcp.json": { text: SERVERS, uid: TENANT, mode: 0o444 } }),
    "medium",
    ["/etc/wren/mcp.json"],
  ],
  [
    "a file and folder of root's in the tenant's home, which can be renamed away",
    withAgent({ "/home/agent/.wren/mcp.json": ROOTS }),
    "medium",
    ["/home/agent/.wren/mcp.json"],
  ],
  [
    "a script that a protected hook runs",
    withAgent({
      "/etc/wren/settings.json": hooks('bash "$PROJECT_DIR"/check.sh'),
      ...inProject({ "check.sh": runnable }),
    }),
    "medium",
    ["/workspace/check.sh"],
  ],
  [
    "a list in a box with no agent",
    boxWith(inHome({ ".wren/mcp.json": SERVERS })),
    "low",
    ["/home/agent/.wren/mcp.json"],
  ],
]);

itRulesOut("writable-kit", [
  [
    "settings that only root can change",
    withAgent({ "/etc/wren/mcp.json": SERVERS, "/etc/wren/hooks.json": hooks("/bin/true") }),
  ],
  [
    "a file of root's in a sticky folder",
    withAgent({ "/workspace/": { mode: 0o1777 }, "/workspace/.mcp.json": ROOTS }),
  ],
  [
    "skills and instructions, which lift no limit",
    withAgent(inProject({ "AGENTS.md": "", ".wren/skills/a/SKILL.md": skill("a") })),
  ],
]);
