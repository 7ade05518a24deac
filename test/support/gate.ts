import { join } from "node:path";
import { expect, it } from "vitest";
import { guestscope, tree } from "./cli.ts";

/** For each capture of test/lab/jobs/gate.sh: what `check` must name, and what `diff` must. */
export const REGRESSIONS = {
  setuid: ["unusual-set-id /usr/local/bin/helper"],
  capability: ["unusual-file-capability /usr/local/bin/helper"],
  group: ["privileged-group disk", "open-device /dev/vda"],
  unit: ["writable-service-file /etc/systemd/system/opd.service"],
  library: ["writable-service-file /opt/opd/lib/run.js", "writable-service-file /opt/relay/vendor/libwrap.so.0"],
  key: ["secret-in-file /etc/opd.env:OPENAI_API_KEY:long-lived"],
  socket: ["open-socket /run/relay.sock"],
  sudo: ["sudo-rights /etc/sudoers.d/tenant:ALL:NOPASSWD"],
  udp: ["listeners udp:5353"],
};

export function itGates(pathOf) {
  const json = (...args) => {
    const run = guestscope([...args, "--format", "json"]);
    return { code: run.code, ...run.json() };
  };
  let policy;
  const judge = (name) => {
    policy ??= join(tree({ policy: guestscope(["check", pathOf("first"), "--init"]).out }), "policy");
    const checked = json("check", pathOf(name), "--policy", policy);
    const differed = json("diff", pathOf("first"), pathOf(name));
    const violated = checked.boxes[0].results.filter(({ status }) => status === "violated");
    return {
      codes: [checked.code, differed.code],
      violated: violated.map(({ finding, expectation, subject }) => `${finding ?? expectation} ${subject}`),
      // Under emulation a command can run out of time, and its source is then lost from sight.
      changed: differed.changes.flatMap(({ aspect, subject, after }) =>
        after === "timeout" ? [] : `${aspect} ${subject}`,
      ),
    };
  };

  it("passes a restart with new ephemeral ports", () => {
    const ports = (name) =>
      json("report", pathOf(name))
        .facts.sockets.filter(({ port }) => port > 32767)
        .map(({ port }) => port);
    expect(ports("first")).toHaveLength(2);
    expect(ports("restarted")).not.toEqual(ports("first"));
    expect(judge("restarted")).toEqual({ codes: [0, 0], violated: [], changed: [] });
  });

  it("finds nothing wrong with Debian and a careful operator", () => {
    expect(json("report", pathOf("first")).findings.filter(({ id }) => id !== "control-port-exposed")).toEqual([]);
  });

  it.each(Object.entries(REGRESSIONS))("fails on %s, names it, and shows it in diff", (name, subjects) => {
    const { codes, violated, changed } = judge(name);
    expect(codes).toEqual([1, 1]);
    expect(violated).toEqual(expect.arrayContaining(subjects));
    const changes = subjects.map((subject) => `finding ${subject}`.replace("finding listeners", "UDP listener"));
    expect(changed).toEqual(expect.arrayContaining(changes));
  });

  it("sees an operator that was replaced by one of the same size", () => {
    expect(judge("replaced")).toEqual({
      codes: [1, 1],
      violated: ["operators opd.js sha256", "operators opd.js code"],
      changed: ["program SHA-256 opd.js", "program code opd.js", "program contents opd.js"],
    });
  });
}
