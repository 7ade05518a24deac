import { describe, expect, it } from "vitest";
import { policyText, runCheck } from "../support/audit.ts";
import { withClosedPaths } from "../support/cli.ts";
import { savedTree } from "../support/trees.ts";

describe("a socket table that cannot be read", () => {
  const box = {
    "proc/net/tcp": "   0: 00000000:1F90 00000000:0000 0A 00000000:00000000 00:00000000 00000000  0  0 11 1\n",
    "proc/net/unix": "0000000000000000: 00000002 00000000 00010000 0001 01 13 /run/a.sock\n",
    policy: policyText({ listeners: ["vsock:*"] }),
  };

  it("leaves a listener policy unknown, where the readable table breaks it", () => {
    const codeWith = (closed) => withClosedPaths(box, closed, ["check", "--policy", "policy"]).code;
    expect([codeWith([]), codeWith(["proc/net/tcp"])]).toEqual([1, 3]);
  });

  it("does so too when the table is longer than a scan keeps", () => {
    const listeners = Array.from({ length: 300 }, (_, i) => `0: 00000002 00000000 00010000 0001 01 ${i} /run/${i}\n`);
    const capture = savedTree({ "proc/net/unix": listeners.join("") });
    expect(runCheck(capture, { listeners: ["vsock:*", "unix:/run/*"] }).code).toBe(3);
  });
});

describe("check", () => {
  it("does not take a port in a process's arguments for a listener", () => {
    const transcript = "$ ps -eo pid,ppid,args\nPID PPID COMMAND\n1 0 /agent --vsock-port 2024\n";
    const { results } = runCheck(transcript, { listeners: ["vsock:2024"] }).json().boxes[0];
    expect(results[0]).toMatchObject({ expected: "vsock:2024", status: "unknown" });
  });
});

describe("what is cut or missing", () => {
  const TCP_HEADER = "  sl  local_address rem_address   st\n";

  it.each([
    [{ "proc/net/tcp": TCP_HEADER }, 0],
    [{ "proc/net/tcp": "" }, 3],
    [{ "proc/net/unix": "Num RefCount\n" }, 3],
    [{ "proc/version": "Linux version 6.1.0\n" }, 3],
  ])("the socket tables %j", (files, code) =>
    expect(runCheck(savedTree(files), { listeners: ["vsock:*"] }).code).toBe(code),
  );

  it("the path of a Unix socket", () => {
    const unix = "0000000000000000: 00000002 00000000 00010000 0001 01 13 /run/k8sagent01.sock\n";
    const capture = savedTree({ "proc/net/tcp": TCP_HEADER, "proc/net/unix": unix });
    for (const name of ["unix:/run/k8sagent01.sock", "unix:/run/<redacted>"])
      expect(runCheck(capture, { listeners: ["vsock:*", name] }).code).toBe(3);
  });
});
