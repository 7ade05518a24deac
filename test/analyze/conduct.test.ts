import { describe, expect, it } from "vitest";
import { socketTable } from "../support/fake-box.ts";
import { HARNESS_STRINGS, PYTHON, reportRunning } from "../support/process-tree.ts";

// Every program here is made up. fixtures/software.yaml has captures of real ones.

const SITE = "srv/venv/lib/python3.11/site-packages";
/** Like a real SDK, it has nearly all the words of a harness. */
const SDK_WORDS = "/chat/completions tool_calls tools=[ subprocess shell command old_string";
const LIBRARIES = {
  [`${SITE}/oracle.py`]: `# ${SDK_WORDS}`,
  [`${SITE}/wholeagent.py`]: `# ${HARNESS_STRINGS}`,
  [`${SITE}/gateway.py`]: `# ${HARNESS_STRINGS} @router.post("/v1/chat/completions")`,
  "srv/node_modules/oracle/index.js": `// ${SDK_WORDS}`,
  "srv/node_modules/@maker/core/index.js": `// ${HARNESS_STRINGS}`,
  "usr/lib/python3.11/subprocess.py": "",
  "proc/net/tcp": socketTable(["00000000:1F90", "0A"]),
};

const node = (code) => ({ args: "node /srv/main.js", files: { "srv/main.js": code } });
const python = (code) => ({ args: `${PYTHON} /srv/main.py`, files: { "srv/main.py": code } });
const shell = (code) => ({ args: "sh /srv/main.sh", files: { "srv/main.sh": code } });
const native = (text, megabytes = 0) => ({
  args: "/opt/main",
  exe: "/opt/main",
  files: { "opt/main": text + "\0".repeat(megabytes * 2 ** 20) },
});

const STANDINGS = {
  idle: {},
  serving: { "fd/3": { link: "socket:[70]" } },
  starter: { startsScan: true },
  "serving starter": { startsScan: true, "fd/3": { link: "socket:[70]" } },
};

async function conductOf({ files, ...process }, standing, others = []) {
  const first = { "fd/0": { link: "/dev/null" }, ...process, ...standing };
  const { roles, verdict } = await reportRunning([first, ...others], { ...LIBRARIES, ...files });
  if (roles.harnesses.some(({ pid }) => pid === 2)) return "harness";
  const caller = roles.modelCallers.find(({ pid }) => pid === 2);
  if (caller) return caller.mayBeHarness ? "unclear" : "caller";
  return verdict.layout.traits.harnessInside.value === "no" ? "clean" : "unknown";
}

const FETCH_LOOP = `const { execSync } = require("node:child_process");
const tools = [{ name: "bash" }], messages = [{ role: "user", content: task }];
for (const call of (await post(URL, { tools, messages })).tool_calls) execSync(call.input.command);`;
const TEXT_LOOP = `import oracle, subprocess
reply = oracle.chat.completions.create(messages=history)
subprocess.run(reply.text, shell=True)`;

// The answers are for a process that is idle, that serves a port, that started the scan, and that does both.
it.each([
  ["a loop on fetch", node(`const URL = "/v1/messages";\n${FETCH_LOOP}`), "harness harness harness harness"],
  ["a loop that is given its model's address", node(FETCH_LOOP), "harness harness harness harness"],
  [
    "a loop on an SDK",
    python("import oracle, subprocess\ndef run(command: str): pass\noracle.Agent(tools=[run])"),
    "harness harness harness harness",
  ],
  [
    "a loop in shell",
    shell(`curl $HOST/v1/messages | jq 'select(.type == "tool_use").input.command'\nsh -c "$next"`),
    "harness harness harness harness",
  ],
  ["a loop that finds commands in the model's text", python(TEXT_LOOP), "unclear unclear harness harness"],
  ["a small binary's loop", native('v1/messages tool_use os/exec json:"command"'), "harness unclear harness harness"],
  ["a large coding agent", native(HARNESS_STRINGS, 17), "harness harness harness harness"],
  ["a large coding agent in UTF-16", native([...HARNESS_STRINGS].join("\0"), 17), "harness harness harness harness"],
  [
    "the launcher of its maker's agent",
    {
      args: "node /srv/node_modules/@maker/cli/a.js",
      files: { "srv/node_modules/@maker/cli/a.js": 'import "@maker/core"' },
    },
    "harness harness harness harness",
  ],
  ["a script on another's agent", python("import wholeagent"), "unclear unclear harness unclear"],
  ["a framework that is given tools", python("import oracle\nAgent(tools=[])"), "unclear unclear harness harness"],
  ["a large program with an SDK in it", native(SDK_WORDS, 17), "unclear unclear harness harness"],
  ["a script that only loads an SDK", node('require("oracle")'), "caller caller unclear unclear"],
  ["a script that only loads a gateway", python("import gateway"), "caller caller unclear unclear"],
  [
    "a worker that makes embeddings and converts files",
    python('import oracle, subprocess\nsubprocess.run(["pdftotext", name])\noracle.embeddings.create()'),
    "caller caller unclear unclear",
  ],
  ["a chat app", node('require("oracle").chat.completions.create()'), "caller caller harness harness"],
  [
    "a proxy that translates tool calls",
    node('require("child_process"); app.post("/v1/messages", () => reply.tool_calls)'),
    "unclear caller harness unclear",
  ],
  [
    "an MCP server with a shell and an SDK",
    node('require("oracle"); require("child_process"); new McpServer({ tools: [{ name: "bash" }] })'),
    "unclear unclear unclear unclear",
  ],
  ["a start-up script that tests a model", shell("curl $HOST/v1/messages\n./serve"), "caller caller unclear unclear"],
  [
    "a script that writes an agent to a file",
    shell(`cat >agent.js <<END\n${FETCH_LOOP}\nEND`),
    "clean clean clean clean",
  ],
  ["an agent's tools with no endpoint", native(HARNESS_STRINGS.slice(12), 3), "unknown unknown unknown unknown"],
  ["a packed program with an endpoint", native("/v1/messages pyi-runtime-tmpdir"), "unclear unclear harness unclear"],
])("judges %s", async (_, program, expected) => {
  const got = [];
  for (const standing of Object.values(STANDINGS)) got.push(await conductOf(program, standing));
  expect(got.join(" ")).toBe(expected);
});

describe("what runs below a process", () => {
  it("counts a running shell in place of the words for one", async () => {
    const agent = python("import oracle\nAgent(tools=[])");
    expect(await conductOf(agent, STANDINGS.idle, [{ args: "sh -c make", ppid: 2 }])).toBe("harness");
  });

  it("counts the tool servers of a script that calls a model itself, but not its workers", async () => {
    const script = node('fetch("/v1/messages")');
    expect(await conductOf(script, STANDINGS.idle, [{ args: "node /srv/files.js", ppid: 2 }])).toBe("harness");
    expect(await conductOf(script, STANDINGS.idle, [{ args: "node /srv/main.js", ppid: 2 }])).toBe("caller");
    expect(await conductOf(script, STANDINGS.serving, [{ args: "node /srv/files.js", ppid: 2 }])).toBe("caller");
  });

  it("does not credit a server with the commands of a harness that it launched", async () => {
    const harness = { args: "claude", ppid: 2, startsScan: true };
    expect(await conductOf(node('fetch("/v1/messages", reply.tool_calls)'), STANDINGS.serving, [harness])).toBe(
      "caller",
    );
  });

  it("does not credit a program with the commands of a login below it", async () => {
    const login = { args: "/usr/sbin/sshd", ppid: 2, startsScan: true };
    expect(await conductOf(native("/v1/messages"), STANDINGS.idle, [login])).toBe("caller");
  });
});

it("judges the application that a server is given by its own code, and not by the server's", async () => {
  const served = (code) => ({
    args: `${PYTHON} -m server app:main`,
    cwd: "/srv",
    files: { [`${SITE}/server.py`]: "# tool_calls subprocess shell=True", "srv/app.py": code },
  });
  expect(await conductOf(served("import oracle"), STANDINGS.serving)).toBe("caller");
  expect(await conductOf(served(`${TEXT_LOOP}\nreply.tool_calls`), STANDINGS.serving)).toBe("harness");
});
