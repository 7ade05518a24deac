import { expect, it } from "vitest";
import { analyze, compare, diff, render } from "../../../src/api.ts";
import { told } from "../../support/fixtures.ts";
import { captureOfAgent, inHome, inProject, json, reportOnAgent, STDIO, skill } from "../../support/kit.ts";

const KIT = {
  "/opt/wren/skills/quillmark/SKILL.md": skill("quillmark"),
  ...inHome({ ".wren/skills/zorbcorp-deploy/SKILL.md": skill("zorbcorp-deploy") }),
  ...inProject({
    "AGENTS.md": "a",
    ".mcp.json": json({ mcpServers: { "fenwick-db": STDIO, github: STDIO, off: { ...STDIO, disabled: true } } }),
  }),
};

it("tells what the agent is given, whose it is, and what the tenant can change", async () => {
  const report = await reportOnAgent(KIT, "--model claude-opus-4");
  expect(render(report, "text")).toMatch(/Agent's kit │ 2 skills, 2 MCP .*You can change some of it/);
  const post = render(report, "md", { keepNames: true });
  expect(post).toContain("The agent is set to use the model `claude-opus-4`.");
  expect(post).toContain("| Skill | quillmark | The vendor's | No |");
  expect(post).toContain("| MCP servers | fenwick-db (stdio), github (stdio) | The project's | Yes |");
  expect(told(report, { full: true })).toContain("off (stdio), switched off");
});

it("keeps the vendor's names in a post, and replaces the tenant's", async () => {
  for (const format of ["md", "html"]) {
    const post = render(await reportOnAgent(KIT), format, { full: true });
    expect(post).toMatch(/quillmark.*github/s);
    expect(post).not.toMatch(/zorbcorp|fenwick/);
  }
});

it("keeps a long list behind --full, and says at least of one that was cut", async () => {
  const skills = Array.from({ length: 700 }, (_, i) => [`/opt/wren/skills/s${i}/SKILL.md`, skill(`s${i}`)]);
  const report = await reportOnAgent(Object.fromEntries(skills));
  expect(told(report)).toMatch(/at least 600 skills.*and 594 more/s);
  expect(told(report, { full: true })).toContain("/opt/wren/skills/s500/SKILL.md");
});

it("has no section where there is no kit", async () => {
  expect(told(await reportOnAgent())).not.toContain("What the agent can do");
});

it("shows an edit of a skill's script in diff and compare, but not a server's new token", async () => {
  const withServer = (token, script) => ({
    ...inProject({
      ".mcp.json": json({ mcpServers: { db: { command: "db", args: ["--token", token], env: { KEY: token } } } }),
    }),
    ...inHome({ ".wren/skills/a/SKILL.md": skill("a"), ".wren/skills/a/scripts/run.sh": script }),
  });
  const [first, rotated, edited] = await Promise.all(
    [
      ["one", "x"],
      ["two", "x"],
      ["one", "y"],
    ].map((given) => captureOfAgent(withServer(...given))),
  );
  expect(diff(first, rotated).changes).toEqual([]);
  expect(diff(first, edited).changes).toMatchObject([{ aspect: "skill", subject: "a", kind: "changed" }]);
  expect(compare([first, edited].map((capture, i) => ({ name: String(i), capture }))).alsoDiffering).toEqual(["skill"]);
});

it("does not compare a kit with a capture that never looked for one", async () => {
  const capture = await captureOfAgent(KIT);
  const { kit: _kit, "allow-lists": _lists, ...sources } = capture.sources;
  const result = diff({ ...capture, sources }, capture);
  expect(result).toMatchObject({ changes: [], uncompared: expect.arrayContaining(["kit"]) });
  expect(analyze({ ...capture, sources }).rows.find(({ id }) => id === "kit").basis).toBe("unobservable");
});

it("does not count another agent's settings as the running one's, or publish a model's private name", async () => {
  const files = inHome({
    ".codex/config.toml": 'model = "o3"\n[mcp_servers.db]\ncommand = "db"',
    ".wren.json": json({ model: "gpt-4o-zorbcorp" }),
  });
  const post = render(await reportOnAgent(files), "md");
  expect(post).toContain("the model `gpt-4o-name1`, in settings that you can change.");
  expect(post).toContain("There are also files for `codex`, which is not running.");
  expect(post).not.toMatch(/1 MCP server|zorbcorp/);
});

it.each([
  ["a hook's matcher", { hooks: { Stop: [{ matcher: "Nothing", command: "check" }] } }, "hook"],
  ["the permissions", { permissions: { deny: [] } }, "agent's settings"],
])("shows a change of %s in diff", async (_what, change, aspect) => {
  const settings = { hooks: { Stop: [{ matcher: "Bash", command: "check" }] }, permissions: { deny: ["Bash"] } };
  const captureWith = (more) => captureOfAgent({ "/etc/wren/settings.json": json({ ...settings, ...more }) });
  expect(diff(await captureWith({}), await captureWith(change)).changes).toMatchObject([{ aspect, kind: "changed" }]);
});
