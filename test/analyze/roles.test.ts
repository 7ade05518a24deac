import { describe, expect, it } from "vitest";
import { analyze } from "../../src/api.ts";
import { BARE_BOX, processFiles, scanFakeBox, TENANT, tenantFiles } from "../support/fake-box.ts";
import { reportOn } from "../support/fixtures.ts";
import { HARNESS_STRINGS, reportRunning } from "../support/process-tree.ts";

it("takes the listener that a closed service was told to open for its own", () => {
  const renamed = Object.fromEntries(
    ["processes", "programs"].map((id) => [id, (text) => text.replaceAll("envd", "boxd")]),
  );
  expect(reportOn("instinct", renamed).roles.operators.find(({ name }) => name === "boxd").evidence).toMatchObject({
    basis: "inferred",
    saw: "tcp:49983",
  });
});

describe("a custom ancestor that runs as another user", () => {
  const daemon = (pid, name, more) => ({
    ...processFiles(pid, { args: `/opt/${name}`, ...more }),
    [`/opt/${name}`]: { text: "a program", mode: 0o755 },
  });
  const operatorsIn = async (entries) =>
    analyze(await scanFakeBox({ ...BARE_BOX, ...entries })).roles.operators.map(({ name }) => name);

  it("is the operator, although its port is not seen and another daemon of root's runs", async () => {
    expect(await operatorsIn({ ...daemon(40, "boxd"), ...daemon(41, "metrics"), ...tenantFiles({}, 40) })).toEqual([
      "boxd",
    ]);
  });

  it("is the operator if it started the harness and not us", async () => {
    const harness = processFiles(50, { args: "/usr/bin/claude", ppid: 40, uid: TENANT });
    expect(await operatorsIn({ ...daemon(40, "boxd"), ...harness })).toEqual(["boxd"]);
  });

  it.each([
    ["it is our own user's", { ...daemon(40, "boxd", { uid: TENANT }), ...tenantFiles({}, 40) }],
    ["we became root below it", { ...daemon(40, "terminal", { uid: TENANT }), ...tenantFiles({ uid: 0 }, 40) }],
    [
      "a login lies between",
      { ...daemon(40, "boxd"), ...processFiles(50, { args: "/usr/sbin/sshd", ppid: 40 }), ...tenantFiles({}, 50) },
    ],
  ])("is no operator if %s", async (_, entries) => expect(await operatorsIn(entries)).toEqual([]));
});

it("does not take a jail's launcher for the harness whose program it shares", async () => {
  const launcher = { args: "codex-linux-sandbox", exe: "/opt/codex", startsScan: true };
  const { roles } = await reportRunning([launcher], { "opt/codex": HARNESS_STRINGS });
  expect(roles).toMatchObject({ harnesses: [], modelCallers: [] });
});

describe("a capture from before the vocabulary was sought", () => {
  const withoutSigns = { programs: (text) => text.replaceAll(/ (?:scale|signs)=\S+/g, "") };

  it("still shows a harness that started the scan", () => {
    expect(reportOn("agent-python-child", withoutSigns).roles.harnesses).toMatchObject([{ name: "nimbus_agent" }]);
  });

  it("leaves open what a program beside the scan does with its endpoint", () => {
    const { roles, verdict } = reportOn("agent-python-ssh", withoutSigns);
    expect(roles.modelCallers).toMatchObject([{ name: "nimbus_agent", mayBeHarness: true }]);
    expect(verdict.layout.id).toBe("undetermined");
  });
});
