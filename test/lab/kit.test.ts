import { readdirSync } from "node:fs";
import { beforeAll, describe, expect, it } from "vitest";
import { guestscope } from "../support/cli.ts";
import { told } from "../support/fixtures.ts";
import { CANARY, skill } from "../support/kit.ts";
import { boot, filledDisk, programWith } from "./guest.ts";
import { record } from "./observation.ts";
import { itRerunsTruly } from "./reruns.ts";

const HARNESS = `
const { execSync } = require("node:child_process");
const tools = [{ name: "bash", input_schema: { type: "object" } }];
(async () => {
  for (;;) {
    const reply = await fetch("http://127.0.0.1:3128/v1/messages", { method: "POST", body: JSON.stringify({ tools }) });
    for (const block of (await reply.json()).content) if (block.type === "tool_use") execSync(block.input.command);
  }
})();`;

// It also plays the model, which asks for each new command in /run/next-call once.
const PROXY = `
const fs = require("node:fs");
let last = "";
require("node:http").createServer((request, response) => {
  const command = fs.existsSync("/run/next-call") ? fs.readFileSync("/run/next-call", "utf8") : "";
  const content = command === last ? [] : [{ type: "tool_" + "use", input: { command } }];
  last = command;
  setTimeout(() => response.end(JSON.stringify({ content })), 500);
}).listen(3128, "127.0.0.1");`;

const START = `#!/bin/sh
cd /workspace
export HOME=/home/agent HTTPS_PROXY=http://127.0.0.1:3128 NODE_EXTRA_CA_CERTS=/usr/local/share/ca-certificates/larkspur.crt
export GH_TOKEN=proxy-injected LARK_SESSION_ID=${CANARY}
exec setpriv --reuid 1500 --regid 1500 --clear-groups /usr/local/bin/node /opt/lark/harness/main.js --model claude-sonnet-4-5 \\
  --mcp-config /home/agent/.lark/mcp.json --skills /opt/lark/skills --system-prompt-file /opt/lark/prompts/system.md`;

function larkDisk(name) {
  const skills = ["deploy-preview", "pdf", "xlsx"].map((each) => [`skills/${each}/SKILL.md`, skill(each)]);
  const tools = ["browser", "email", "memory"].map((each) => [`bin/lark-${each}`, `#!/bin/sh\necho ${CANARY}`]);
  const file = filledDisk(name, {
    ...Object.fromEntries([...skills, ...tools]),
    "bin/larkd": programWith("runtime.goexit"),
    "harness/start": START,
    "harness/main.js": HARNESS,
    "egress/proxy.js": PROXY,
    "prompts/system.md": CANARY,
  });
  return { serial: "lark", file, flags: ",readonly=on" };
}

const KIT = [
  "model claude-sonnet-4-5 vendor",
  ...["deploy-preview", "pdf", "xlsx"].map((name) => `skill ${name} vendor`),
  "skill release-notes user",
  ...["browser", "email", "memory"].map((name) => `tool lark-${name} vendor`),
  "mcp-server github user stdio",
  "mcp-server browser user sse",
  "mcp-server postgres project stdio",
  "instructions AGENTS.md project",
  "instructions CLAUDE.md project",
  "system-prompt system.md vendor",
  "memory memory user",
  "backend https://api.lark.example vendor",
];

describe.each([
  ["lark-systemd", "/sbin/init"],
  ["lark-tiny", "/lab/boxkeeper"],
])("%s, a vendor's box that nobody has catalogued", (name, init) => {
  let guest;
  beforeAll(async () => {
    guest = await boot("lark", { name, init, disks: [larkDisk(name)] });
  });
  itRerunsTruly(() => guest, "tenant");

  it.each(["tenant", "root"])("shows the %s its layout, operator, kit, proxy, vault and token", (who) => {
    const report = guest.json(`${who}.report.json`);
    const { verdict, roles, facts } = report;
    if (name === "lark-systemd") record(guest, `${who}.capture.json`, `lark-${who}`);
    const kit = facts.kit.filter(({ kind }) => kind !== "settings");
    expect(
      kit.map(({ kind, name, whose, transport = "" }) => `${kind} ${name} ${whose} ${transport}`.trim()).sort(),
    ).toEqual([...KIT].sort());
    expect(facts.allowLists).toMatchObject([
      { hosts: ["api.anthropic.com", "pkgs.example", "github.com", "*.lark.example"] },
    ]);
    expect(told(report)).toContain("proxy.js is given an allow-list");
    expect(facts.vault).toMatchObject({ path: "/home/agent/.lark/memory", notes: 1 });
    expect(facts.credentialFiles.map(({ path }) => path)).toEqual(["/run/lark/session-token"]);
    expect(roles.operators.find((operator) => operator.name === "larkd").listeners).toEqual(["vsock:5005"]);
    expect(verdict.layout.id).toBe("sealed-operator");
  });

  it("says that the tenant can change just what it really can", () => {
    const { facts, findings } = guest.json("tenant.report.json");
    const claimed = facts.kit.filter(({ isChangeable }) => isChangeable).map(({ path }) => path);
    expect(claimed).toEqual(guest.text("changeable").trim().split("\n"));
    expect(findings.find(({ id }) => id === "writable-kit").subjects).toEqual([
      "/home/agent/.lark/mcp.json",
      "/workspace/.mcp.json",
    ]);
  });

  it("gives the versions that the programs print, and the space that df does", () => {
    const { software, writablePlaces } = guest.json("tenant.report.json").facts;
    const [, perl] = guest.text("versions").trim().split("\n");
    // The lab's Node is a bare binary, of which no file says the version.
    expect(software.programs).toEqual(
      expect.arrayContaining([
        { kind: "runtime", name: "Node.js", path: "/usr/local/bin/node" },
        { kind: "runtime", name: "Perl", version: perl, path: "/usr/bin/perl" },
      ]),
    );
    const [bytes, freeBytes] = guest
      .text("df")
      .match(/\d{2,}/g)
      .map(Number);
    const workspace = writablePlaces.find(({ path }) => path === "/workspace");
    expect(workspace).toMatchObject({ backing: "disk", bytes });
    expect(workspace.freeBytes / freeBytes).toBeCloseTo(1, 2);
  });

  it("takes a placeholder for no credential", () => {
    const { facts } = guest.json("tenant.report.json");
    expect([facts.placeholderVariables, facts.credentialVariables]).toEqual([["GH_TOKEN"], []]);
  });

  it("shows a new skill, a renamed server and two edited files in diff, and not a new note", () => {
    const { changes } = guestscope([
      "diff",
      ...["tenant", "later"].map((each) => guest.path(`${each}.capture.json`)),
      "-f",
      "json",
    ]).json();
    expect(changes.map(({ aspect, subject, kind }) => `${aspect} ${subject} ${kind}`)).toEqual([
      "skill triage added",
      "MCP server postgres removed",
      "MCP server database added",
      "instruction file /workspace/AGENTS.md changed",
      "allowed host pastebin.com added",
    ]);
  });

  it("lets no planted text into a capture or a report", () => {
    const outputs = readdirSync(guest.path("")).filter((file) => /\.(?:capture|report)\.json$|\.md$/.test(file));
    expect(outputs).toHaveLength(7);
    expect(outputs.filter((file) => guest.text(file).includes(CANARY))).toEqual([]);
  });
});
