import { describe, expect, it } from "vitest";
import { analyze } from "../../../src/api.ts";
import { expectRefusal } from "../../support/cli.ts";
import { BARE_BOX, processFiles, scanFakeBox } from "../../support/fake-box.ts";
import {
  CANARY,
  captureOfAgent,
  HTTP,
  inHome,
  inProject,
  json,
  reportOnAgent,
  runnable,
  STDIO,
  skill,
} from "../../support/kit.ts";
import { scanTree } from "../../support/trees.ts";

const line = ({ kind, name, whose, transport, isDisabled }) =>
  [kind, name, whose, transport, isDisabled && "off"].filter(Boolean).join(" ");
const hook = (command) => [{ matcher: "Bash", hooks: [{ type: "command", command }] }];
const subagent = (name) => `---\nname: ${name}\ndescription: ${CANARY}\n---\n`;

// Each is reconstructed from an agent's documentation, or invented: a description, the files, the harness's arguments,
// and all that is to be found.
const CASES = [
  [
    "Claude Code's home",
    inHome({
      ".claude/skills/pdf/SKILL.md": skill("pdf"),
      ".claude/agents/reviewer.md": subagent("reviewer"),
      ".claude/CLAUDE.md": CANARY,
      ".claude/settings.json": json({ model: "opus", hooks: { PreToolUse: hook(`echo ${CANARY}`) } }),
      ".claude/projects/-workspace/memory/MEMORY.md": CANARY,
      ".claude/plugins/cache/market/lint/1.0.0/skills/fix/SKILL.md": skill("fix"),
      ".claude/plugins/marketplaces/market/plugins/other/skills/uninstalled/SKILL.md": skill("uninstalled"),
      ".claude.json": json({
        mcpServers: { files: STDIO },
        projects: {
          "/workspace": { mcpServers: { here: { type: "sse", ...HTTP } } },
          "/other": { mcpServers: { there: STDIO } },
        },
      }),
    }),
    "",
    [
      "model opus user",
      "skill fix user",
      "skill pdf user",
      "mcp-server files user stdio",
      "mcp-server here user sse",
      "hook PreToolUse user",
      "subagent reviewer user",
      "instructions CLAUDE.md user",
      "memory memory user",
    ],
  ],
  [
    "Codex's TOML, and the skills that it unpacks",
    inHome({
      ".codex/config.toml": `model = "gpt-5-codex"\n[mcp_servers.docs]\nurl = "https://a.example/mcp"\n[mcp_servers."my db"]\ncommand = "db"\nenabled = false\n`,
      ".codex/skills/.system/skill-creator/SKILL.md": skill("skill-creator"),
      ".agents/skills/notes/SKILL.md": skill("notes"),
    }),
    "",
    [
      "model gpt-5-codex user",
      "skill notes user",
      "skill skill-creator vendor",
      "mcp-server docs user http",
      "mcp-server my db user stdio off",
    ],
  ],
  [
    "Gemini CLI's settings with comments and a byte order mark, and an extension",
    inHome({
      ".gemini/settings.json": `\uFEFF{ // mine\r\n "model": {"name": "gemini-2.5-pro"}, "mcpServers": { "web": { "httpUrl": "https://a.example" }, }, }`,
      ".gemini/GEMINI.md": CANARY,
      ".gemini/extensions/maps/gemini-extension.json": json({ name: "maps", mcpServers: { maps: STDIO } }),
    }),
    "",
    [
      "model gemini-2.5-pro user",
      "mcp-server web user http",
      "mcp-server maps user stdio",
      "instructions GEMINI.md user",
    ],
  ],
  [
    "opencode under ~/.config, with a language server that is none of the kit",
    inHome({
      ".config/opencode/opencode.jsonc": json({
        mcp: { a: { type: "local", command: ["npx", CANARY] }, b: { type: "remote", ...HTTP } },
        lsp: { go: { command: ["gopls"] } },
        agent: { docs: { description: CANARY } },
      }),
      ".config/opencode/skill/deploy/SKILL.md": skill("deploy"),
      ".config/opencode/tools/weather.ts": CANARY,
    }),
    "",
    [
      "skill deploy user",
      "tool weather user",
      "mcp-server a user stdio",
      "mcp-server b user http",
      "subagent docs user",
    ],
  ],
  [
    "Goose's and Continue's YAML",
    inHome({
      ".config/goose/config.yaml":
        "GOOSE_MODEL: claude-sonnet-4\nextensions:\n  developer: { type: builtin }\n  git: { type: stdio, cmd: uvx, args: [git] }\n  far: { type: streamable_http, uri: 'https://a.example' }\n",
      ".continue/config.yaml": "mcpServers:\n  - { name: Brave Search, command: npx }\n",
    }),
    "",
    [
      "model claude-sonnet-4 user",
      "mcp-server git user stdio",
      "mcp-server far user http",
      "mcp-server Brave Search user stdio",
    ],
  ],
  [
    "a project's files for several agents",
    inProject({
      "AGENTS.md": CANARY,
      "WREN.md": CANARY,
      "README.md": CANARY,
      ".cursorrules": CANARY,
      ".mcp.json": json({ mcpServers: { db: STDIO } }),
      ".vscode/mcp.json": json({ servers: { ui: { type: "http", ...HTTP } }, inputs: [] }),
      ".cursor/rules/style.mdc": CANARY,
      ".cursor/hooks.json": json({ version: 1, hooks: { beforeShellExecution: [{ command: "./audit.sh" }] } }),
      ".github/copilot-instructions.md": CANARY,
      ".github/agents/planner.agent.md": `---\ndescription: ${CANARY}\n---\n`,
    }),
    "",
    [
      "mcp-server db project stdio",
      "mcp-server ui project http",
      "hook beforeShellExecution project",
      "subagent planner project",
      ...["AGENTS.md", "WREN.md", ".cursorrules", "style.mdc", "copilot-instructions.md"].map(
        (name) => `instructions ${name} project`,
      ),
    ],
  ],
  [
    "an unknown agent's folder two levels down, with keys of its own",
    inHome({
      ".heron/agent/skills/fish/SKILL.md": skill("fish"),
      ".heron/agent/settings.json": json({ toolServers: [{ name: "pond", command: "pond", args: [] }] }),
      ".heron/agent/SYSTEM.md": CANARY,
    }),
    "",
    ["skill fish user", "mcp-server pond user stdio", "system-prompt SYSTEM.md user"],
  ],
  [
    "the folders beside the harness's program",
    {
      "/opt/wren/bin/wren-email": runnable,
      "/opt/wren/packs/office/xlsx/SKILL.md": skill("xlsx"),
      "/opt/wren/prompts/system.md": CANARY,
      "/opt/wren/tools/search.json": "{}",
      "/opt/wren/tools/helpers.js": CANARY,
      "/opt/wren/examples/skills/demo/SKILL.md": skill("demo"),
      "/opt/wren/node_modules/x/skills/x/SKILL.md": skill("x"),
    },
    "",
    ["skill xlsx vendor", "tool wren-email vendor", "tool search vendor", "system-prompt system.md vendor"],
  ],
  [
    "paths in the arguments, and in the settings that those name",
    {
      "/srv/a/servers.cfg.json": json({ mcpServers: { one: STDIO } }),
      "/srv/b/x/SKILL.md": skill("Not a name, but a whole sentence of text"),
      "/srv/c/p.txt": CANARY,
      "/srv/d/main.toml": `backend_url = "https://ada:${CANARY}@api.wren.example/v1/${CANARY}"\n[memory]\ndir = "../e"\n`,
      "/srv/e/a.md": CANARY,
    },
    "--mcp-config /srv/a/servers.cfg.json --load=/srv/b --system-prompt-file /srv/c/p.txt -f /srv/d/main.toml --model wren-1",
    [
      "model wren-1 vendor",
      "skill x vendor",
      "mcp-server one vendor stdio",
      "system-prompt p.txt vendor",
      "memory e vendor",
      "backend https://api.wren.example vendor",
    ],
  ],
  [
    "settings that are given as arguments",
    {},
    `--mcp-config ${json({ mcpServers: { inline: STDIO } })} --allowed-tools Read,Bash(git:*) Edit --append-system-prompt ${CANARY} -c model="o3"`,
    [
      "model o3 vendor",
      "tool Read vendor",
      "tool Bash vendor",
      "tool Edit vendor",
      "mcp-server inline vendor stdio",
      "system-prompt append-system-prompt vendor",
    ],
  ],
  [
    "the folder in /etc that is named after the harness, and a disk of skills",
    {
      "/etc/wren-cli/managed-settings.json": json({ hooks: [{ event: "Stop", command: CANARY }] }),
      "/etc/other/settings.json": json({ mcpServers: { unused: STDIO } }),
      "/mnt/skills/public/docx/SKILL.md": skill("docx"),
      "/mnt/skills/user/mine/SKILL.md": skill("mine"),
    },
    "",
    ["skill docx vendor", "skill mine user", "hook Stop vendor"],
  ],
  [
    "a skill that is linked into a second folder, and a link that loops",
    inHome({
      ".agents/skills/pdf/SKILL.md": skill("pdf"),
      ".wren/skills/pdf": { link: "/home/agent/.agents/skills/pdf" },
      ".wren/skills/loop": { link: "/home/agent/.wren/skills" },
      ".wren/skills/root": { link: "/" },
    }),
    "",
    ["skill pdf user"],
  ],
  [
    "tools that are defined as a model's API takes them, and a prompt after a list of tools",
    { "/srv/box.json": json([{ type: "function", function: { name: "search", parameters: {} } }]) },
    `--toolbox /srv/box.json --model wren-1 ${CANARY} --tools Read ${CANARY}`,
    ["model wren-1 vendor", "tool search vendor", "tool Read vendor"],
  ],
  [
    "hooks that are switched off, and spare copies of settings",
    inHome({
      ".wren/settings.json": json({ disableAllHooks: true, hooks: { Stop: hook("true") } }),
      ".wren/settings.backup.json": json({ mcpServers: { old: STDIO } }),
      ".mcp.example.json": json({ mcpServers: { sample: STDIO } }),
    }),
    "",
    ["hook Stop user off"],
  ],
  [
    "what only resembles a kit",
    {
      ...inHome({
        ".oh-my-zsh/.git/HEAD": "",
        ".oh-my-zsh/AGENTS.md": CANARY,
        ".oh-my-zsh/tools/upgrade.sh": runnable,
        ".config/deploy/config.json": json({
          model: "tesla",
          servers: { prod: HTTP },
          hooks: { "pre-commit": "lint" },
        }),
        ".config/editor/settings.json": json({ languageServers: { go: { command: "gopls", args: [] } } }),
      }),
      ...inProject({
        ".git/hooks/pre-commit": runnable,
        ".husky/pre-push": runnable,
        ".pre-commit-config.yaml": "repos:\n  - hooks:\n      - { id: lint, entry: lint }\n",
        "docs/skills/a/SKILL.md": skill("a"),
        "src/memory/README.md": CANARY,
        "memory/README.md": CANARY,
        "tools/build.sh": runnable,
        "INSTALL.md": CANARY,
        ".broken/mcp.json": "{ not json",
      }),
    },
    "",
    [],
  ],
];

describe.each(CASES)("%s", (_description, files, args, expected) => {
  it("is found, and nothing else", async () => {
    const { kit } = (await reportOnAgent(files, args)).facts;
    expect(
      kit
        .filter(({ kind }) => kind !== "settings")
        .map(line)
        .sort(),
    ).toEqual([...expected].sort());
  });

  it("leaves no text in the capture", async () => {
    expect(json(await captureOfAgent(files, args))).not.toContain(CANARY);
  });
});

describe("the box's pointers", () => {
  it("lead to a token, which is not opened", async () => {
    const opened = [];
    const files = {
      "/run/wren/session-token": { text: CANARY, mode: 0o600 },
      "/srv/keys/a": CANARY,
      "/srv/tokenizer.json": "{}",
      ...inHome({
        ".wren/auth.json": json({ mcpServers: { hidden: STDIO } }),
        ".wren/mcp.json": { link: "auth.json" },
      }),
    };
    const fails = (call, path) => void (call === "read" && opened.push(path));
    const options = { fails, settings: { inspectCredentials: false } };
    const { facts } = await reportOnAgent(files, "--api-key-file /srv/keys/a --tokenizer /srv/tokenizer.json", options);
    const paths = ["/srv/keys/a", "/home/agent/.wren/auth.json", "/run/wren/session-token"];
    expect(facts.credentialFiles.map(({ path }) => path)).toEqual(paths);
    expect([facts.kit, opened.filter((path) => paths.includes(path))]).toEqual([[], []]);
  });

  it("lead to a vault, but a repository of code is none", async () => {
    const repository = (folder) => ({ [`${folder}/.git/HEAD`]: "", [`${folder}/README.md`]: "[[a]]" });
    const project = inProject({ ".git/HEAD": "", "README.md": "" });
    expect((await reportOnAgent(project)).facts.vault).toBeUndefined();
    const { facts } = await reportOnAgent({ ...project, ...inHome(repository(".wren/brain")) });
    expect(facts.vault).toMatchObject({ path: "/home/agent/.wren/brain", notes: 1, links: 1 });
  });

  it("are followed from our variables, whose other values are not kept", async () => {
    const environment = {
      WREN_HOME: "/srv/state",
      ANTHROPIC_MODEL: "claude-opus-4",
      WREN_MODEL: CANARY,
      WREN_NOTE: CANARY,
    };
    const capture = await captureOfAgent({ "/srv/state/skills/a/SKILL.md": skill("a") }, "", { environment });
    expect(analyze(capture).facts.kit.map(line)).toEqual(["model claude-opus-4 vendor", "skill a vendor"]);
    expect(json(capture)).not.toContain(CANARY);
  });

  it.each([
    [
      "a file of hosts",
      "/opt/fence/fence --allow /etc/fence/list",
      { "/etc/fence/list": `# ${CANARY}\r\na.example\r\n*.b.example\r\n` },
    ],
    ["its arguments", "/usr/local/bin/egress-proxy --allowed-domains a.example,*.b.example", {}],
    [
      "its configuration",
      "/usr/sbin/tinyproxy -c /etc/t/t.conf",
      {
        "/etc/t/t.conf": `BasicAuth ada ${CANARY}\nFilterDefaultDeny Yes\nFilter "/etc/t/f"\n`,
        "/etc/t/f": "^a\\.example$\n.*\\.b\\.example\n",
      },
    ],
  ])("lead to a proxy's allow-list in %s", async (_where, args, files) => {
    const capture = await captureOfAgent({ ...processFiles(60, { args }), [args.split(" ")[0]]: runnable, ...files });
    expect(analyze(capture).facts.allowLists).toMatchObject([{ pid: 60, hosts: ["a.example", "*.b.example"] }]);
    expect(json(capture)).not.toContain(CANARY);
  });

  it("do not take a web server's own names for an allow-list", async () => {
    const server = {
      ...processFiles(60, { args: "/opt/web/web --allowed-hosts a.example" }),
      "/opt/web/web": runnable,
    };
    expect((await reportOnAgent(server)).facts.allowLists).toEqual([]);
  });
});

it.each([
  ["a block list", "egress-proxy --disallow /etc/p/list", "a.example"],
  ["a list of tokens", "egress-proxy --allowed-tokens-file /etc/p/list", `a.${CANARY}.com`],
  [
    "a list that is switched off",
    "egress-proxy -c /etc/p/list.yaml",
    "allowlist: { enabled: false, domains: [a.example] }",
  ],
  ["a login's redirects", "oauth2-proxy --whitelist-domain=a.example /etc/p/list", ""],
  ["Squid's list of what it denies", "squid -f /etc/p/list.conf", "acl bad dstdomain a.example\nhttp_access deny bad"],
])("%s is no allow-list", async (_what, command, text) => {
  const [program, ...words] = `/opt/p/${command}`.split(" ");
  const files = { ...processFiles(60, { args: `/opt/p/${command}` }), [program]: runnable, [words.at(-1)]: text };
  expect((await reportOnAgent(files)).facts.allowLists).toEqual([]);
});

it("settings that list servers and are not valid leave the source incomplete", async () => {
  const { sources } = await reportOnAgent(inProject({ ".mcp.json": '{"mcpServers": {', "AGENTS.md": "" }));
  expect(sources.kit).toMatchObject({ partial: true, note: "/workspace/.mcp.json: it is not valid" });
});

describe("the search's limits", () => {
  it("never list the root, even where a harness works there", async () => {
    const listed = [];
    const fails = (call, path) => void (call === "read" && listed.push(path));
    const { facts } = await reportOnAgent({ "/proc/90/cwd": { link: "/" }, "/AGENTS.md": CANARY }, "--dir /", {
      fails,
    });
    expect(facts.kit.map(line)).toEqual(["instructions AGENTS.md project"]);
    // The search for Landlock opens it once, and reads nothing of it.
    expect(listed.filter((path) => path === "/")).toHaveLength(1);
  });

  it("mark the source as cut", async () => {
    const skills = Array.from({ length: 700 }, (_, i) => [`.wren/skills/s${i}/SKILL.md`, skill(`s${i}`)]);
    const { sources, facts } = await reportOnAgent(inHome(Object.fromEntries(skills)));
    expect([sources.kit.status, facts.kit.length]).toEqual(["truncated", 600]);
  });

  it("find nothing in a box with no agent, and call that complete", async () => {
    expect((await scanFakeBox(BARE_BOX)).sources.kit).toEqual({ status: "ok", lines: [] });
  });
});

describe("--vault and --credential", () => {
  const files = { "data/brain/.git/HEAD": "", "data/brain/a.md": "", "data/pass": CANARY };

  it("name what no pointer leads to", () => {
    const { facts } = scanTree(files, "--vault", "/data/brain/", "--credential", "data/pass").json();
    expect([facts.vault.path, facts.credentialFiles[0].path]).toEqual(["/data/brain", "/data/pass"]);
  });

  it.each(["--vault", "--credential"])("%s refuses a path that is not there", (flag) => {
    expectRefusal(scanTree(files, flag, "/data/none"), `${flag} /data/none: no such file or directory`);
  });
});
