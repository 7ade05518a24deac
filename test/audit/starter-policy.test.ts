import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { checkBox } from "../../src/audit/check.ts";
import { starterPolicy } from "../../src/audit/starter-policy.ts";
import { checkGate, policyFrom } from "../support/audit.ts";
import { analysisOf, FIXTURES } from "../support/fixtures.ts";

describe("a policy", () => {
  it("that --init writes holds for its own box, whatever the fixture", () => {
    for (const { name } of FIXTURES.filter(({ kind, example }) => kind === "captured" || example)) {
      const policy = policyFrom(starterPolicy([analysisOf(name)]).text);
      expect(Object.keys(policy.expect).length, name).toBeGreaterThan(2);
      expect(checkBox(analysisOf(name), policy).status, name).toBe("holds");
    }
  });
});

const tcp = (address, port) => (text) =>
  `${text}\nproto=tcp state=listen local=${address}:${port.toString(16).toUpperCase()} uid=5`;
const [ANY, LOOPBACK] = ["00000000", "0100007F"];

describe("--init", () => {
  const netrc = "path=/home/ada/.aws/credentials uid=1000 mode=600 readable=yes";

  it("waives no finding that it did not see, so a later permanent key fails", () => {
    const policy = starterPolicy([analysisOf("gate", { credentials: netrc })]).text;
    expect(parse(policy).waivers.map(({ finding }) => finding)).not.toContain("credential-long-lived");
    expect(checkGate(policy, { credentials: netrc }).status).toBe("holds");
    expect(checkGate(policy, { credentials: `${netrc} lifetime=long-lived kinds=aws-access-key` }).status).toBe(
      "violated",
    );
  });

  it.each([
    [
      "secrets",
      "path=/etc/opd.env name=AWS_KEY lifetime=short-lived",
      "path=/etc/opd.env name=AWS_KEY lifetime=long-lived",
    ],
    ["sudo", "path=/etc/sudoers command=/bin/ls password=yes", "path=/etc/sudoers command=/bin/ls password=no"],
    ["sockets", tcp(ANY, 40000), tcp(ANY, 50051)],
  ])("does not let %s grow worse under the same name", (id, before, after) => {
    const policy = starterPolicy([analysisOf("gate", { [id]: before })]).text;
    expect([before, after].map((lines) => checkGate(policy, { [id]: lines }).status)).toEqual(["holds", "violated"]);
  });

  it("allows what any of several boxes has, and requires what all have", () => {
    const other = { sockets: tcp(LOOPBACK, 9000), "kernel-release": "6.2.0" };
    const policy = starterPolicy([analysisOf("gate"), analysisOf("gate", other)]).text;
    expect(parse(policy)).toMatchObject({
      expect: { listeners: ["tcp:7000"] },
      mayListen: expect.arrayContaining(["tcp:9000"]),
    });
    expect([{}, other, { sockets: tcp(ANY, 9000) }].map((changes) => checkGate(policy, changes).status)).toEqual([
      "holds",
      "holds",
      "violated",
    ]);
  });

  it("pins a low finding too, so that one more fails", () => {
    const key = (name) => (text) => `${text}\n${name}`;
    const policy = starterPolicy([analysisOf("gate", { environment: key("NPM_TOKEN") })]).text;
    const statuses = ["NPM_TOKEN", "AWS_SECRET_ACCESS_KEY"].map(
      (name) => checkGate(policy, { environment: key(name) }).status,
    );
    expect(statuses).toEqual(["holds", "violated"]);
  });

  it("waives a high finding aloud, and for 30 days", () => {
    const sudo = "path=/etc/sudoers command=ALL password=no";
    const { text, warnings } = starterPolicy([analysisOf("gate", { sudo })], new Date("2027-01-01"));
    expect(warnings).toEqual([expect.stringMatching(/^sudo-rights is high .* only until 2027-01-31/)]);
    expect(text).toContain(`# ${warnings[0]}`);
    const statuses = ["2027-01-31", "2027-02-01"].map((day) => checkGate(text, { sudo }, new Date(day)).status);
    expect(statuses).toEqual(["holds", "violated"]);
  });

  it("keeps its listeners where vsock cannot be listed", () => {
    const blind = { virtio: "device=0x0013", vsock: { status: "skipped" } };
    const policy = starterPolicy([analysisOf("gate", blind)]).text;
    expect(checkGate(policy, { ...blind, sockets: tcp(ANY, 9000) }).status).toBe("violated");
  });
});
