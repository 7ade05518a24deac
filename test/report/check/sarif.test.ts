import { readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import { describe, expect, it } from "vitest";
import { tree } from "../../support/cli.ts";
import { checkIn, expectUnique, POLICY, repository } from "../../support/sarif.ts";

const cwd = repository();
const resultsOf = (run) => run.json().runs[0].results;
const fingerprint = ({ partialFingerprints }) => partialFingerprints.primaryLocationLineHash;
const fingerprints = (run) => resultsOf(run).map(fingerprint);

describe("SARIF", () => {
  const run = checkIn(cwd, "sarif");
  const log = run.json();
  const [{ results, tool }] = log.runs;
  const inBox = (name) => results.filter(({ locations }) => locations[0].logicalLocations[0].name === name);

  it("has what GitHub code scanning requires", () => {
    const words = expect.stringMatching(/^.{1,1024}$/);
    const [text, number] = [{ text: words }, expect.any(Number)];
    expect(log).toMatchObject({ version: "2.1.0", $schema: expect.stringContaining("sarif-schema-2.1.0.json") });
    expect([log.runs.length, tool.driver.name]).toEqual([1, "guestscope"]);
    for (const rule of tool.driver.rules)
      expect(rule).toMatchObject({ id: words, shortDescription: text, fullDescription: text, help: text });
    expect(tool.driver.rules.map(({ id }) => id)).toEqual([...new Set(results.map(({ ruleId }) => ruleId))].sort());
    const physicalLocation = {
      artifactLocation: { uri: "policies/my%20box.yaml" },
      region: { startLine: number, startColumn: number, endLine: number, endColumn: number },
    };
    for (const result of results)
      expect(result).toMatchObject({
        level: expect.stringMatching(/^(?:error|warning|note)$/),
        message: text,
        locations: [{ physicalLocation }],
        partialFingerprints: { primaryLocationLineHash: words },
      });
  });

  it("has a result for all that does not hold, and the exit code of the other formats", () => {
    const json = checkIn(cwd, "json");
    const statuses = json.json().boxes.flatMap((box) => (box.results ?? [box]).map(({ status }) => status));
    expect(results.map(({ properties }) => properties.status)).toEqual(statuses.filter((each) => each !== "holds"));
    expect([new Set(statuses).size, run.code]).toEqual([5, json.code]);
  });

  it("points at the key or item that asks", () => {
    const quoted = inBox("fleet/a.json").map(({ locations }) => {
      const { startLine, startColumn, endColumn } = locations[0].physicalLocation.region;
      return POLICY.split("\n")[startLine - 1].slice(startColumn - 1, endColumn - 1);
    });
    expect(quoted).toEqual(expect.arrayContaining(["vmm", '"/opt/[a](b){0}"', "maxSeverity"]));
  });

  it("suppresses what is waived, with the reason, and nothing else", () => {
    const suppressed = results.filter(({ suppressions }) => suppressions.length);
    expect(suppressed).toEqual(results.filter(({ properties }) => properties.status === "waived"));
    expect(suppressed[0]).toMatchObject({
      ruleId: "finding/credential-readable",
      suppressions: [{ kind: "external", justification: expect.stringContaining("minted for each boot") }],
    });
  });

  it("scores the rule of a finding", () => {
    const { properties } = tool.driver.rules.find(({ id }) => id === "finding/credential-readable");
    expect(properties).toEqual({
      tags: ["sandbox", "security"],
      "security-severity": expect.stringMatching(/^\d\.\d$/),
    });
  });

  it("lets no quoted text become a link or a placeholder", () => {
    expect(results.map(({ message }) => message.text).join()).toContain("/opt/\\[a\\](b){{0}}");
  });

  it("gives no fingerprint twice, even to an input that is given twice", () => {
    expectUnique(fingerprints(checkIn(cwd, "sarif", ["fleet", "./fleet/a.json"])));
  });

  it("keeps fingerprints when the policy's lines move, the checkout moves, and other boxes go", () => {
    const moved = repository({ "policies/my box.yaml": `# Ours\n\n${POLICY}` });
    expect(fingerprints(checkIn(moved, "sarif", [join(moved, "fleet/b.json")]))).toEqual(
      inBox("fleet/b.json").map(fingerprint),
    );
  });

  it("keeps fingerprints across a restart of the box", () => {
    const [cold, restored] = ["lifecycle-cold", "lifecycle-restore"].map((name) =>
      fingerprints(
        checkIn(repository({ "box.json": readFileSync(`fixtures/captured/${name}.json`) }), "sarif", ["box.json"]),
      ),
    );
    expect([cold.length > 0, restored]).toEqual([true, cold]);
  });

  const passing = () => checkIn(repository({ "p.yaml": "expect: {vmm: qemu}" }), "sarif", ["fleet/a.json"], "p.yaml");
  const outside = () => checkIn(tree(), "sarif", [join(cwd, "fleet/a.json")], join(cwd, "policies/my box.yaml"));

  it("has no results for a box that holds, which closes its alerts", () => {
    const held = passing();
    expect([held.code, resultsOf(held)]).toEqual([0, []]);
  });

  it("gives a policy outside the working directory as a file URI", () => {
    const { uri } = resultsOf(outside())[0].locations[0].physicalLocation.artifactLocation;
    expect(uri).toMatch(/^file:\/\/\/.*\/my%20box\.yaml$/);
  });

  // The schema is OASIS's, and is not in this repository. docs/ci.md says where to get it.
  const schemaPath = process.env.GUESTSCOPE_SARIF_SCHEMA;
  it.skipIf(!schemaPath)("validates against the published schema", () => {
    // It declares draft 4, which Ajv does not know, and uses nothing that draft 7 reads differently.
    const { $schema, id, ...schema } = JSON.parse(readFileSync(schemaPath, "utf8"));
    const uri = /^(?:[\w\-.~:/?#@!$&'()*+,;=]|%[0-9A-F]{2})*$/;
    const formats = { uri, "uri-reference": uri, "date-time": true };
    const validate = new Ajv({ strict: false, unicodeRegExp: false, formats }).compile(schema);
    for (const each of [log, passing().json(), outside().json()]) expect(validate(each) || validate.errors).toBe(true);
    expect(validate({ ...log, runs: [{ tool, results: [{ level: "grave" }] }] })).toBe(false);
  });
});
