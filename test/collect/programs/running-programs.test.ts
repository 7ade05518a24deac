import { randomBytes } from "node:crypto";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { ProgramSearch } from "../../../src/collect/programs/program-search.ts";
import { binary, PYTHON, reportRunning } from "../../support/process-tree.ts";

// Every box here is made up. The lab runs real agents, and fixtures/agents.yaml has their captures.

const SITE = "srv/venv/lib/python3.11/site-packages";

const SDK = {
  [`${SITE}/oracle/__init__.py`]: "from ._client import Client",
  [`${SITE}/oracle/_client.py`]: "class Client:\n    def chat(self):\n        from .resources import chat",
  [`${SITE}/oracle/resources/__init__.py`]: "",
  [`${SITE}/oracle/resources/chat.py`]: 'post("/chat/completions")',
  "srv/node_modules/oracle/package.json":
    '{ "exports": { ".": { "types": "./a.d.ts", "import": "./esm/index.js" }, "./*": "./esm/*.js" } }',
  "srv/node_modules/oracle/esm/index.js": 'export * from "./chat.js";',
  "srv/node_modules/oracle/esm/chat.js": 'post(model + ":streamGenerateContent")',
};
/** Whether anything in the box can call a model. test/analyze/conduct.test.ts has what then makes it a harness. */
async function callerIn(process, files) {
  const { roles, verdict } = await reportRunning([process].flat(), { ...SDK, ...files });
  return roles.modelCallers.length ? "yes" : verdict.layout.traits.harnessInside.value;
}
const python = (code) => [`${PYTHON} /srv/main.py`, { "srv/main.py": code }];
const node = (code) => ["node /srv/main.js", { "srv/main.js": code }];
const withLibrary = (code) => [
  python("import os, library")[0],
  { ...python("import os, library")[1], [`${SITE}/library.py`]: code },
];

describe("a call to a model", () => {
  it.each([
    ["a script that imports an SDK", ...python("from oracle import Client")],
    ["a lazy import of its own", ...python("def go():\n    import oracle as o")],
    ["an import by name", ...python('import importlib\nimportlib.import_module("oracle")')],
    [
      "a library that imports one if it is there",
      ...withLibrary("try:\n    import oracle\nexcept ImportError:\n    pass"),
    ],
    [
      "python -m",
      `${PYTHON} -u -m app.cli`,
      {
        [`${SITE}/app/__init__.py`]: "",
        [`${SITE}/app/cli/__main__.py`]: "from .. import (\n  loop,\n)",
        [`${SITE}/app/cli/__init__.py`]: "",
        [`${SITE}/app/loop.py`]: "import oracle",
      },
    ],
    ["python -c", { args: [PYTHON, "-c", "import os; import oracle"] }, {}],
    [
      "a console script, with a module that it picks at run time",
      `${PYTHON} /srv/venv/bin/app`,
      {
        "srv/venv/bin/app": "import sys\nfrom app import main\nsys.exit(main())",
        [`${SITE}/app/__init__.py`]: "import_module(choice)",
        [`${SITE}/app/models/one.py`]: "import oracle",
      },
    ],
    [
      "an editable install",
      `${PYTHON} -m app`,
      { [`${SITE}/app.pth`]: "/work/src", "work/src/app.py": "import oracle" },
    ],
    [
      "an application that uvicorn serves",
      { args: `${PYTHON} /srv/venv/bin/uvicorn web:app`, cwd: "/srv" },
      { "srv/venv/bin/uvicorn": "import sys", "srv/web.py": "import oracle" },
    ],
    [
      "a path that only its native modules give away",
      { args: "python3 /work/main.py", maps: `0-1 r-xp 0 0:0 1 /${SITE}/fast/core.cpython-311.so` },
      { "work/main.py": "import oracle" },
    ],
    [
      "a path that only its unit gives",
      { args: "python3 /work/main.py", cgroup: "0::/system.slice/app.service" },
      { "work/main.py": "import oracle", "etc/systemd/system/app.service": `Environment=PYTHONPATH=/${SITE}` },
    ],
    ["an import after a semicolon", ...python("import os; import oracle")],
    ["an import on the line of its try", ...python("try: import oracle\nexcept ImportError: pass")],
    [
      "a folder that Node is given",
      { args: "node .", cwd: "/srv" },
      { "srv/package.json": '{ "main": "main" }', ...node('import "oracle"')[1] },
    ],
    [
      "a worker in its own package",
      "node /srv/main.js",
      { "srv/package.json": "{}", "srv/main.js": "new Worker(url)", "srv/worker.js": 'import "oracle"' },
    ],
    [
      "a script that a shell sources",
      "sh /srv/loop.sh",
      { "srv/loop.sh": 'while :; do . "$HERE/ask.sh"; done', "srv/ask.sh": "curl $HOST/v1/messages" },
    ],
    [
      "another user's s6 service",
      [
        "s6-svscan /srv",
        { args: "s6-supervise loop", ppid: 2, cwd: "" },
        { args: "/bin/sh ./run", name: "run", ppid: 3, cwd: "" },
      ],
      { "srv/loop/run": "curl $HOST/v1/messages" },
    ],
    ["boto3", ...python("client.converse_stream(modelId=name)")],
    ["an ES import", ...node('import {\n  a,\n} from "oracle";')],
    ["a subpath", ...node('const chat = require("oracle/chat");')],
    ["a lazy import", ...node('async function go() { await import("oracle"); }')],
    [
      "TypeScript under a runner",
      { args: "node /usr/lib/runner.js agent.ts", cwd: "/srv" },
      { "usr/lib/runner.js": "", "srv/agent.ts": 'import "./loop.js";', "srv/loop.ts": 'import "oracle";' },
    ],
    [
      "a linked script that gave itself a title",
      { args: "muser", exe: "/usr/bin/node" },
      { "usr/local/bin/muser": { link: "/srv/main.js" }, ...node('import "oracle"')[1] },
    ],
    ["a shell script", "bash -e /srv/loop.sh", { "srv/loop.sh": "curl $HOST/v1/messages" }],
    ["Go's way of writing the path", ...binary("runtime.goexit\0v1/messages")],
    ["UTF-16", ...binary(Buffer.from("x/v1/messages", "utf16le"))],
    ["UTF-16 in a large program", ...binary(Buffer.from(`${" ".repeat(2 ** 21)}/v1/messages`, "utf16le"))],
    ["Bedrock", ...binary("/model/{id}/converse-stream")],
    ["a library of its own", ...binary("", { maps: "0-1 r-xp 0 0:0 1 /opt/libthing.so" })],
    ["a stock name in a folder of its own", { args: "/opt/sleep", exe: "/opt/sleep" }, { "opt/sleep": "/v1/messages" }],
  ])("is found behind %s", async (_, process, files) => expect(await callerIn(process, files)).toBe("yes"));

  it.each([
    ["an SDK that is only installed for Python", ...python("import os")],
    [
      "an SDK that is only installed for Node",
      ...node('const http = require("node:http");\ntry { require("optional"); } catch {}'),
    ],
    ["an import in a docstring", ...python('"""\nimport oracle\n"""')],
    ["an import for the type checker", ...python("if TYPE_CHECKING:\n    import oracle")],
    ["a load in a comment", ...node('// const oracle = require("oracle")')],
    ["a script that is only called codex", `${PYTHON} /srv/codex`, { "srv/codex": "import os" }],
    ["a library's optional feature", ...withLibrary("def ask():\n    import oracle")],
    ["a small program with a compressed web page", ...binary(randomBytes(200_000))],
    ["a Jupyter server", `${PYTHON} -m jupyter_server`, { [`${SITE}/jupyter_server.py`]: "import oracle" }],
    ...["chromium", "vim", "ollama"].map((name) => [
      name,
      { args: name, exe: `/opt/${name}` },
      { [`opt/${name}`]: "/v1/messages" },
    ]),
    [
      "a shell script that launches guestscope",
      "sh /srv/run.sh",
      { "srv/run.sh": "grep /v1/messages x; npx guestscope" },
    ],
  ])("is not seen in %s", async (_, process, files) => expect(await callerIn(process, files)).toBe("no"));

  it.each([
    ["an import that is not found", ...python("import elsewhere")],
    ["a module that is not found", `${PYTHON} -m elsewhere`, {}],
    ["a package that is not found", ...node('import a from "elsewhere";')],
    ["a file that Python is told to run", ...python("exec(open(path).read())")],
    ["a path that a lone script computes", ...node("require(join(here, name))")],
    ["a launcher that loads by a variable", ...node('require("module")._load(process.env.TARGET)')],
    ["a title that leads nowhere", { args: "muser", exe: "/usr/bin/node" }, {}],
    ["Java", "java -jar /srv/app.jar", { "srv/app.jar": "PK" }],
    ["Ruby", "ruby /srv/app.rb", { "srv/app.rb": "require 'anything'" }],
    ["a packed program", ...binary("pyi-runtime-tmpdir")],
    ["a program that is built on Node", ...binary("node:internal/")],
    ["a program that is mostly compressed data", ...binary(randomBytes(2 * 2 ** 20))],
    ["more processes than are described", Array(400).fill("sh"), {}],
  ])("is not ruled out by %s", async (_, process, files) => expect(await callerIn(process, files)).toBe("unknown"));
});

describe("many scripts that share their libraries", () => {
  const scripts = Array.from({ length: 20 }, (_, i) => `srv/job${i}/main.py`);
  const processes = [...scripts.map((script) => `${PYTHON} /${script}`), `${PYTHON} /srv/last.py`];
  const files = {
    ...SDK,
    ...Object.fromEntries(scripts.map((script) => [script, "import shared"])),
    [`${SITE}/shared/__init__.py`]: "from . import inner",
    [`${SITE}/shared/inner.py`]: "import os",
    "srv/last.py": 'import oracle\nask([{"role": "user"}])',
  };

  async function filesSearched() {
    const search = vi.spyOn(ProgramSearch.prototype, "search");
    onTestFinished(() => search.mockRestore());
    const report = await reportRunning(processes, files);
    return { report, paths: search.mock.calls.map(([path]) => path) };
  }

  it("have each file searched once, and are all followed to the end", async () => {
    const { report, paths } = await filesSearched();
    expect(paths).toEqual([...new Set(paths)]);
    const jobs = report.facts.processes.list.filter(({ label }) => label === "main.py");
    expect(jobs.map(({ program }) => [program.files, program.isFollowed])).toEqual(scripts.map(() => [3, true]));
  });

  it("come after every entry script, and after the libraries of the one that speaks to a model", async () => {
    const { paths } = await filesSearched();
    const packages = paths.filter((path) => path.endsWith(".py")).map((path) => /site-packages\/(\w+)/.exec(path)?.[1]);
    expect(packages.filter((name, i) => !i || name !== packages[i - 1])).toEqual([undefined, "oracle", "shared"]);
  });
});
