import { describe, expect, it } from "vitest";
import { wordResult } from "../../src/report/check/results.ts";
import { checkGate, mayBeUncheckedIn, statusOf } from "../support/audit.ts";
import { BARE_BOX, scanFakeBox } from "../support/fake-box.ts";

describe("a waiver", () => {
  const changes = { "set-id": "path=/usr/local/bin/a uid=0 mode=4755\npath=/usr/local/bin/b uid=0 mode=4755" };
  const results = (waiver, today) =>
    checkGate(
      `expect: { maxSeverity: medium }\n${mayBeUncheckedIn("gate", "sudo-rights")}\nwaivers: [{ finding: unusual-set-id, reason: Ours, ${waiver} }]`,
      changes,
      today,
    ).results.map(wordResult);

  it("covers only the subject that it names", () => {
    expect(results("subject: /usr/local/bin/a")).toMatchObject([
      { status: "waived", subject: "/usr/local/bin/a" },
      { status: "violated", subject: "/usr/local/bin/b" },
    ]);
    expect(results('subject: "/usr/local/bin/*"')).toMatchObject([{ status: "waived" }, { status: "waived" }]);
  });

  it("covers no more than the severity that it names", () => {
    expect(["high", "medium"].map((most) => results(`severity: ${most}`)[0].status)).toEqual(["waived", "violated"]);
  });

  it("covers an unchecked finding only up to that severity too", () => {
    const statusWith = (most) =>
      checkGate(
        `expect: { maxSeverity: medium }\n${mayBeUncheckedIn("gate", "sudo-rights")}\nwaivers: [{ finding: unusual-set-id, reason: Ours, severity: ${most} }]`,
        { "set-id": { status: "timeout" } },
      ).status;
    expect(["high", "medium"].map(statusWith)).toEqual(["holds", "unknown"]);
  });

  it("holds through its last day", () => {
    expect(results("expires: 2027-03-31", new Date("2027-03-31T23:00Z"))[0].status).toBe("waived");
    expect(results("expires: 2027-03-31", new Date("2027-04-01T01:00Z"))[0]).toMatchObject({
      status: "violated",
      detail: expect.stringContaining("expired on 2027-03-31"),
    });
  });

  it("is reported when unused", () => {
    expect(results("subject: [/usr/local/bin/a, /usr/local/bin/b, /gone]").at(-1)).toMatchObject({
      expectation: "waivers",
      subject: "/gone",
      detail: expect.stringContaining("unused"),
    });
  });

  it("with a subject does not excuse what was not seen", () => {
    const policy = "expect: { maxSeverity: medium }\nwaivers: [{ finding: unusual-set-id, reason: Ours, subject: /a }]";
    expect(checkGate(policy, { "set-id": { status: "timeout" } }).status).toBe("unknown");
    expect(checkGate(policy, { "set-id": { status: "truncated", lines: ["path=/a mode=4755"] } }).status).toBe(
      "unknown",
    );
  });
});

it.each([{}, { version: 1 }, { version: 2 }])(
  "a policy of %j does not pass what was never looked for",
  async (version) => {
    const capture = await scanFakeBox(BARE_BOX);
    const policy = { ...version, expect: { maxSeverity: "medium" } };
    expect(statusOf(capture, policy)).toBe("holds");
    delete capture.sources["service-files"];
    expect(statusOf(capture, policy)).toBe("unknown");
  },
);
