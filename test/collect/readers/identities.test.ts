import { createHash } from "node:crypto";
import { describe, expect, it } from "vitest";
import { analyze } from "../../../src/api.ts";
import { BARE_BOX, processFiles, scanFakeBox } from "../../support/fake-box.ts";
import { binary, reportRunning } from "../../support/process-tree.ts";

describe("who a program is", () => {
  const programOf = async (...given) => (await reportRunning(...given)).facts.processes.list[1];
  const goString = (text) => Buffer.concat([Buffer.of((text.length & 127) | 128, text.length >> 7), Buffer.from(text)]);

  it("comes from Go's build block, without its settings", async () => {
    const modules =
      "mod\texample.com/agent\tv1.4.0\th1:x\ndep\tgolang.org/x/sys\tv0.0.0-20240101120000-0123456789ab\th1:y\nbuild\t-ldflags=-X key=canary\n";
    const block = Buffer.concat([
      Buffer.from("\xff Go buildinf:\x08\x02".padEnd(32, "\0"), "latin1"),
      goString("go1.24.1"),
      goString(`\n${modules}`),
    ]);
    const report = await reportRunning(...binary(Buffer.concat([Buffer.alloc(300_000), block])).with(0, [binary()[0]]));
    expect(report.facts.processes.list[1].program.identity).toMatchObject({
      package: "example.com/agent",
      version: "v1.4.0",
      toolchain: "go1.24.1",
      dependencies: [{ name: "golang.org/x/sys", version: "v0.0.0-20240101120000-0123456789ab" }],
    });
    expect(JSON.stringify(report)).not.toContain("canary");
  });

  it("comes from Rust's paths", async () => {
    const [process, files] = binary("/rustc/ registry/src/x/tokio-1.40.0/src");
    const { identity } = (await programOf([process], files)).program;
    expect(identity.dependencies).toEqual([{ name: "tokio", version: "1.40.0" }]);
  });

  it("keeps no secret of a manifest, a unit or a read-only disk", async () => {
    const report = await reportRunning([{ args: "node /opt/app/main.js", cgroup: "0::/system.slice/app.service" }], {
      "opt/app/main.js": "",
      "opt/app/package.json":
        '{ "name": "app", "version": "canary", "token": "canary", "dependencies": { "a": "https://canary@x" } }',
      "opt/app/skills/pdf/SKILL.md": "canary",
      "opt/app/sk-canary0123456789": "",
      "etc/systemd/system/app.service":
        '# OLD_canary=1\nEnvironment="API_KEY=canary" HTTPS_PROXY=http://u:canary@p\nExecStart=/x --token canary',
      "proc/3/mountinfo": "2 1 8:1 / /opt/app ro - ext4 /dev/vdb ro",
    });
    expect(report.facts.processes.list[1].startedBy).toMatchObject({
      name: "app.service",
      variables: ["API_KEY", "HTTPS_PROXY"],
    });
    expect(report.facts.programDisks).toMatchObject([{ folder: "/opt/app", count: 4 }, { names: ["pdf"] }]);
    expect(JSON.stringify(report)).not.toContain("canary");
  });
});

describe("a program's digests", () => {
  const identities = async (...given) =>
    (await reportRunning(...given)).facts.processes.list.flatMap(({ program }) => program?.identity ?? []);
  const sha256 = (text) => createHash("sha256").update(text).digest("hex");
  const FAR = { args: "/opt/thing", exe: "/opt/thing", ppid: 2 };

  it.each([
    ["an ancestor", { startsScan: true }, "abc", {}, true],
    ["another user's", { status: "Uid:\t7\t7\t7\t7\n" }, "abc", {}, true],
    ["one with an endpoint", {}, "/v1/messages", {}, true],
    ["any other", {}, "abc", {}, false],
    ["any other, after --hash", {}, "abc", { hash: true }, true],
  ])("cover the whole file of %s: %s", async (_name, process, text, options, isHashed) => {
    const [identity] = await identities(["/bin/bash", { ...FAR, ...process }], { "opt/thing": text }, options);
    expect(identity.sha256).toBe(isHashed ? sha256(text) : undefined);
  });

  it.each([
    ["node /opt/a/main.js", "main.js", 'require("./lib.js")', "lib.js"],
    ["python3 /opt/a/main.py", "main.py", "import lib", "lib.py"],
    ["/bin/sh /opt/a/main.sh", "main.sh", ". ./lib.sh", "lib.sh"],
  ])("of %s change with what it loads, and with nothing else", async (args, main, text, library) => {
    const look = async (folder, files) => {
      const all = Object.entries({ [main]: text, [library]: "1", ...files });
      const inFolder = Object.fromEntries(all.map(([name, contents]) => [`opt/${folder}/${name}`, contents]));
      return (await identities([{ args: args.replace("/a/", `/${folder}/`), startsScan: true }], inFolder))[0];
    };
    const [first, moved, changed] = [
      await look("a"),
      await look("b", { "log.txt": "x" }),
      await look("a", { [library]: "2" }),
    ];
    expect(first.code).toBe(sha256([`${sha256(text)}  ${main}\n`, `${sha256("1")}  ${library}\n`].sort().join("")));
    expect([moved.code, changed.sha256]).toEqual([first.code, first.sha256]);
    expect(changed.code).not.toBe(first.code);
  });

  it("leave out the code of a search that ran out of time", async () => {
    const files = { "opt/main.js": 'require("./lib.js")', "opt/lib.js": "" };
    const [{ code, sha256: hash }] = await identities(["node /opt/main.js"], files, { searchSeconds: -1 });
    expect([code, hash]).toEqual([undefined, sha256(files["opt/main.js"])]);
  });

  it("are taken of 20 scripts, whose shared library is read once for the search and once for them", async () => {
    const box = { ...BARE_BOX, "/opt/lib.js": "1" };
    for (let i = 100; i < 120; i++)
      Object.assign(box, processFiles(i, { args: `node /opt/s${i}.js` }), { [`/opt/s${i}.js`]: 'require("./lib.js")' });
    let reads = 0;
    const fails = (call, path) => {
      if (call === "read" && path === "/opt/lib.js") reads++;
    };
    const { list } = analyze(await scanFakeBox(box, { fails })).facts.processes;
    expect([list.filter(({ program }) => program?.identity?.code).length, reads]).toEqual([20, 2]);
  });
});
