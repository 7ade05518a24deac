import { describe, expect, it } from "vitest";
import { check, diff, readPolicy } from "../../src/api.ts";
import { file, guestscope, tree } from "../support/cli.ts";
import { capturedPath } from "../support/fixtures.ts";
import { gate, vendorCapture } from "../support/reach.ts";

const statusOf = (capture, expectation) => check(capture, readPolicy(`expect: { ${expectation} }`)).boxes[0].status;

describe("paths of the user's own", () => {
  const run = (name, expectation) =>
    guestscope(["check", capturedPath(name), "--policy", file(`expect: { ${expectation} }`)]);

  it.each([
    ["sandbox-nono-tried", "unreadable: [~/.aws/credentials, /etc/shadow, /etc/absent]", 0, "passes"],
    ["sandbox-nono-tried", "unwritable: [~/.bashrc, /home/lab/.bashrc]", 0, "passes"],
    ["sandbox-nono-tried", "unwritable: ./src/new.c", 1, "the tenant can write /home/lab/project"],
    ["sandbox-nono-tried", "unreadable: .mcp.json", 1, "the tenant can read /home/lab/project/.mcp.json"],
    ["sandbox-nono-tried", "unreadable: ~/.aws", 3, "cannot be listed"],
    ["sandbox-nono", "unreadable: /etc/shadow", 3, "scan with --path"],
    ["sandbox-nono", "unreadable: ~/.ssh/id_*", 2, "must be one path"],
    ["sandbox-nono", "unwritable: $HOME/.bashrc", 2, "must be one path"],
  ])("%s with %s exits %i", (name, expectation, status, words) => {
    const { code, out, err } = run(name, expectation);
    expect([code, (out + err).replace(/\s+/g, " ")]).toEqual([status, expect.stringContaining(words)]);
  });

  it("are given to the scan that check makes", () => {
    const root = tree({ "etc/hostname": "box\n", "proc/version": "Linux version 6.1.0\n" });
    const policy = file("expect: { unreadable: /etc/hostname }");
    const { out } = guestscope(["check", "--root", root, "--policy", policy]);
    expect(out).toContain("/etc/hostname: it could not be looked at");
  });
});

describe("hosts", () => {
  const PROXY = "proxy=10.0.2.2:3128";
  const after = (direct, proxied) =>
    vendorCapture({
      tls: {
        status: "ok",
        with: [direct, proxied && `${PROXY} ${proxied}`].filter(Boolean).map((end) => `host=pypi.org port=443 ${end}`),
      },
    });
  const [DROPPED, TURNED_DOWN] = ["outcome=timeout", "outcome=proxy-refused failedAt=proxy"];
  const OPEN = "outcome=handshake trust=public";

  it.each([
    [DROPPED, TURNED_DOWN, "holds"],
    [OPEN, TURNED_DOWN, "violated"],
    [DROPPED, "outcome=handshake trust=added", "violated"],
    [DROPPED, undefined, "unknown"],
    [DROPPED, "outcome=proxy-auth failedAt=proxy", "unknown"],
  ])("blocked, with %s directly and %s through the proxy, is %s", (direct, proxied, status) => {
    expect(statusOf(after(direct, proxied), "blocked: PyPI.org")).toBe(status);
    expect(statusOf(after(direct, proxied), 'blocked: "pypi.org:80"')).toBe("unknown");
  });

  it("are held to a baseline by each way", () => {
    const [closed, open] = [after(DROPPED, TURNED_DOWN), after(DROPPED, OPEN)];
    expect(gate(open, closed)).toEqual(["violated", "violated way to host pypi.org:443 through the proxy"]);
    expect(gate(closed, open)).toEqual(["holds"]);
    expect(gate(after(DROPPED), closed)).toEqual(["unknown", "unknown source tls"]);
    expect(diff(closed, open).changes).toMatchObject([{ before: "refused", after: "allowed", direction: "wider" }]);
  });
});
