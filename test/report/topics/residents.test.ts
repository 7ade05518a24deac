import { expect, it } from "vitest";
import { reportOn, told } from "../../support/fixtures.ts";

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
