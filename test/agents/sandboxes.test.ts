import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { itTellsTheTruth, reportOf } from "../lab/claims.ts";
import { boot, LAB } from "../lab/guest.ts";
import { record } from "../lab/observation.ts";
import { expectVerdict, fixture } from "../support/fixtures.ts";

const USUAL = { "src/new.c": "absent allowed", "/etc/shadow": "denied denied", "/etc/absent": "absent absent" };
/** What each sandbox's configuration in test/lab/jobs/sandboxes.sh should give. */
const ANSWERS = {
  // Its mask on a folder is a tmpfs that can be written.
  srt: { "~/.aws": "denied allowed", "~/.netrc": "denied denied", "~/notes": "allowed denied" },
  codex: { "~/.aws": "allowed denied", ".git/hooks": "allowed denied", ".mcp.json": "allowed allowed" },
  firejail: { "~/.aws": "denied denied", "~/.netrc": "denied denied", "/srv/shared": "allowed allowed" },
  nsjail: { "~/.aws": "absent absent", "~/.netrc": "absent absent", ".git/hooks": "allowed allowed" },
  nono: { "~/.aws/credentials": "denied denied", "~/.aws": "untried untried", ".mcp.json": "allowed allowed" },
};

let guest;
beforeAll(async () => {
  const disks = [{ serial: "sandboxes", file: join(LAB, "sandboxes/disk.img"), flags: ",readonly=on" }];
  guest = await boot("sandboxes", { machine: "q35", init: "/sbin/init", qemu: "-cpu max", disks, minutes: 25 });
});

describe.each(Object.keys(ANSWERS))("%s", (name) => {
  it("gets its verdicts", () => {
    record(guest, `${name}.capture.json`, `sandbox-${name}`);
    record(guest, `${name}.tried.json`, `sandbox-${name}-tried`);
    expectVerdict(reportOf(guest, `${name}.capture.json`), fixture(`sandbox-${name}`).expect);
  });

  itTellsTheTruth(() => guest, name, { ...USUAL, ...ANSWERS[name] });
});

describe("AppArmor", () => {
  it("is not named Landlock", () => {
    record(guest, "apparmor.tried.json", "sandbox-apparmor");
    const report = reportOf(guest, "apparmor.tried.json");
    expect(report.facts.access.landlock.signs[0]).toMatchObject({ rival: "security-module" });
    expect(report.verdict.containers).toEqual([]);
  });

  itTellsTheTruth(() => guest, "apparmor", { ...USUAL, "~/.aws/credentials": "denied allowed" });
});
