import { expect, it } from "vitest";
import { render } from "../../../src/api.ts";
import { reportOn, told } from "../../support/fixtures.ts";
import { reportRunning } from "../../support/process-tree.ts";

it("gives a port that was read off arguments to the process that has those arguments", () => {
  const ps = "$ ps -eo pid,ppid,args\n1 0 /sbin/tinyinit\n9 1 /opt/larkd --vsock-port 5005";
  expect(told(reportOn({ transcript: ps }))).not.toMatch(/tinyinit[^\n]*vsock/);
  expect(told(reportOn({ transcript: ps.replace("/sbin/tinyinit", "/sbin/tinyinit --vsock-port 7") }))).toMatch(
    /tinyinit is PID 1.*Going by its arguments, .* vsock port 7\./,
  );
});

it("says that no harness was found only where one was looked for, and that one could be hidden", () => {
  expect(told(reportOn("podman"))).toMatch(/No harness.*was found here.*could be running there/);
  expect(told(reportOn("podman", { programs: { status: "denied" } }))).not.toMatch(/No harness|None found inside/);
});

it("does not call a PID 1 a control agent just because it is no init", () => {
  const report = reportOn({ transcript: "$ ps -eo pid,ppid,args\n1 0 gunicorn app:main" });
  expect(told(report)).toContain("or just the program that the box was started to run");
  expect(told(report)).not.toContain("backend");
});

it("tells of a program that can only call a model, and then never says that nothing does", async () => {
  const init = { "proc/1/cmdline": "/opt/boxd\0", "opt/boxd": "a program" };
  const report = await reportRunning(["node /srv/relay.js"], { ...init, "srv/relay.js": 'fetch("/v1/messages")' });
  expect(report.verdict.layout.traits.harnessInside.value).toBe("no");
  expect(report.roles.modelCallers).toMatchObject([{ name: "relay.js", mayBeHarness: false }]);
  const [screen, post] = [render(report, "text"), told(report, { full: true })];
  expect(screen).toMatch(/relay\.js +│ Can only call a model/);
  expect(post).toContain("relay.js can call a model, as a proxy or a chat app does, but nothing shows that it runs");
  expect(screen + post).not.toMatch(
    /Nothing in view calls|found to call a model|mentions no well-known|None found in the box/,
  );
});

it("keeps the name and path of the tenant's own model caller out of a post", async () => {
  const files = {
    "home/zqxuser/zqxapp/zqxbot.js": 'require("./zqxask.js")',
    "home/zqxuser/zqxapp/zqxask.js": "/v1/messages",
  };
  const post = render(await reportRunning(["node /home/zqxuser/zqxapp/zqxbot.js"], files), "md", { full: true });
  expect(post).toContain("can call a model");
  expect(post).not.toContain("zqx");
});
