import { describe, expect, it } from "vitest";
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

  it("comes from Rust's paths, and has a hash only on request", async () => {
    const [process, files] = binary("/rustc/ registry/src/x/tokio-1.40.0/src");
    const { identity } = (await programOf([process], files)).program;
    expect([identity.dependencies, identity.sha256]).toEqual([[{ name: "tokio", version: "1.40.0" }], undefined]);
    expect((await programOf([process], { "opt/thing": "abc" }, { hash: true })).program.identity.sha256).toMatch(
      /^ba7816bf8f01/,
    );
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
