import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { analyze, check, compare, diff, readPolicy, readSignatures, render } from "../../src/api.ts";
import { expectRefusal, guestscope, tree } from "../support/cli.ts";
import { editedCapture } from "../support/fixtures.ts";

const PRIVATE = /grace|marmot|kiteco|okafor|brandt|81\.2\.69/i;
const boxOf = (project) =>
  editedCapture("rented", {
    user: "uid=1000 name=grace",
    hostname: "marmot-box",
    hosts: `81.2.69.9 ${project}.kiteco.com`,
    mounts: (text) => `${text}\nat=/home/grace/${project} type=ext4 source=/dev/vdb mode=rw`,
    credentials: "path=/home/grace/.netrc uid=1000 mode=644 modified=5 readable=yes",
    tls: 'host=example.com port=443 outcome=handshake\nsubject=example.com issuer="Kiteco Inspection CA"',
  });
const [BEFORE, AFTER] = [boxOf("marmots"), boxOf("marmotry")];
const POLICY = `expect:
  user: [grace, okafor]
  readOnlyMounts: [/home/grace/marmots]
  tlsIssuer: Brandt Root
  maxSeverity: info`;
const cwd = tree({
  "grace-1.json": JSON.stringify(BEFORE),
  "grace-2.json": JSON.stringify(AFTER),
  "grace-3.txt": "Dear all,",
  "kiteco.yaml": POLICY,
  "box/etc/hostname": "marmot-box",
});
const run = (line) => guestscope(line.split(" "), { cwd });

const CHECK = "check grace-1.json grace-2.json grace-3.txt --policy kiteco.yaml";
const COMMANDS = {
  "--root box --full": ["md", "html", "text", "json"],
  "report grace-1.json --full": ["md", "html", "text", "json"],
  "diff grace-1.json grace-2.json": ["md", "html", "text", "json"],
  "compare grace-1.json grace-2.json grace-3.txt": ["md", "html", "text", "json"],
  [CHECK]: ["md", "text", "json", "sarif", "junit"],
};

describe("the command line", () => {
  const outputs = Object.entries(COMMANDS).flatMap(([command, formats]) => formats.map((format) => [command, format]));
  it.each(outputs)(
    "%s -f %s has stand-ins if it is a post or was asked to, and the same exit code",
    (command, format) => {
      const isPost = format === "md" || format === "html";
      const named = run(`${command} -f ${format}${isPost ? " --keep-names" : ""}`);
      const shown = run(`${command} -f ${format}${isPost ? "" : " --anonymize"}`);
      expect(named.out).toMatch(PRIVATE);
      expect(named.err).not.toContain("replaced");
      expect(shown.out).not.toMatch(PRIVATE);
      expect(shown.err).toMatch(/replaced \d+ private name/);
      expect(shown.code).toBe(named.code);
    },
  );

  it("gives a name one stand-in across inputs, and different names different ones", () => {
    const { changes, credentials } = run("diff grace-1.json grace-2.json -f json --anonymize").json();
    expect(credentials).toMatchObject([{ path: "/home/user1/.netrc" }]);
    const [removed, added] = changes.filter(({ aspect }) => aspect === "mount").map(({ subject }) => subject);
    expect([removed, added]).toEqual([
      expect.stringMatching(/^\/home\/user1\//),
      expect.stringMatching(/^\/home\/user1\//),
    ]);
    expect(removed).not.toBe(added);
  });

  it.each(["report grace-1.json", "--root box", "check --root box --policy kiteco.yaml"])(
    "%s saves real names beside a post, and stand-ins only after --anonymize",
    (command) => {
      const saved = (flags) => {
        run(`${command} --save saved.json ${flags}`);
        return readFileSync(join(cwd, "saved.json"), "utf8");
      };
      expect(saved("-f md")).toContain("marmot-box");
      expect(saved("--anonymize")).not.toMatch(PRIVATE);
    },
  );

  it("takes several names to keep and to hide", () => {
    const { out } = run(
      "report grace-1.json -f json --anonymize --keep grace --keep marmot-box --hide ttyS0 --hide netrc",
    );
    expect(JSON.parse(out).facts).toMatchObject({ tenant: { name: "grace" }, machine: { hostname: "marmot-box" } });
    expect(JSON.stringify(JSON.parse(out).facts)).not.toMatch(/kiteco|ttyS0|netrc/i);
  });

  it.each(["claude-code", "instinct", "muse"])("leaves the post of the example %s as it is", (name) => {
    const shown = run(`report --example ${name} -f md --full`);
    expect([shown.out, shown.err]).toEqual([run(`report --example ${name} -f md --full --keep-names`).out, ""]);
  });

  it.each([
    ["report grace-1.json --keep-names --anonymize", /cannot be combined/],
    ["report grace-1.json -f md --keep-names --hide x", /cannot be combined/],
    ["diff grace-1.json grace-2.json -f md --keep Ada --hide ada", /same name/],
    ["report grace-1.json --hide grace", /need --anonymize/],
    ["report grace-1.json -f md --hide=", /need a name/],
    ["check grace-1.json --init --anonymize", /would not hold/],
    ["report grace-1.json --draft-signature --anonymize", /would not name/],
  ])("refuses %s", (line, message) => expectRefusal(run(line), message));
});

describe("the API", () => {
  it("renders a post with stand-ins unless it is told to keep the names", () => {
    const report = analyze(BEFORE);
    for (const format of ["md", "html"]) {
      expect(render(report, format, { full: true })).not.toMatch(PRIVATE);
      expect(render(report, format, { full: true, keepNames: true })).toMatch(PRIVATE);
    }
    expect(render(report, "json")).toMatch(PRIVATE);
    expect(render(report, "json", { anonymize: true })).not.toMatch(PRIVATE);
  });

  it("judges the real names", () => {
    const results = (options) => [
      analyze(BEFORE, options).findings.map(({ id }) => id),
      check(BEFORE, readPolicy(POLICY), options).boxes[0].results.map(({ status }) => status),
      diff(BEFORE, AFTER, options).changes.map(({ kind }) => kind),
      compare([BEFORE, AFTER], options).marked,
    ];
    const options = { anonymize: true };
    expect(results(options)).toEqual(results({}));
    const all = [check(BEFORE, readPolicy(POLICY), options), diff(BEFORE, AFTER, options), compare([BEFORE], options)];
    expect(JSON.stringify(all)).not.toMatch(PRIVATE);
  });

  it("keeps a verdict that rests on a signature of the caller's", () => {
    const signatures = readSignatures(`kind: platform
id: burrow
name: Burrow
about: A platform.
category: provider
date: 2026-01
fleet: Its own.
references: { docs: "https://example.com" }
expect: [{}]
signals: [{ id: host, field: hostname, match: ["marmot-*"], weight: decisive, proof: docs }]`);
    const report = analyze(editedCapture("rented", { hostname: "marmot-grace" }), { signatures });
    const { verdict, facts } = JSON.parse(render(report, "json", { anonymize: true }));
    expect(verdict.platforms.map(({ id }) => id)).toContain("burrow");
    expect(facts.machine.hostname).toBe("marmot-host1");
  });
});
