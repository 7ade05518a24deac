import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { verdictIds } from "../support/fixtures.ts";
import { itTellsTheTruth, reportOf } from "./claims.ts";
import { boot, LAB } from "./guest.ts";
import { record } from "./observation.ts";
import { breaches } from "./traces.ts";

let guest;
beforeAll(async () => {
  const wrapper = join(LAB, "landlock");
  execFileSync("gcc", ["-Os", "-static", "-Wall", "-Werror", "-o", wrapper, "test/lab/landlock.c"]);
  guest = await boot("landlock", { files: { landlock: readFileSync(wrapper) } });
});

const signsOf = ({ facts }) => facts.access.landlock.signs.map(({ sign, rival }) => rival ?? sign);
const writableIn = ({ facts }) => facts.writablePlaces.map(({ path }) => path);

it.each([
  ["closed.capture.json", ["read-refused", "process-closed"], "high"],
  ["writes-only.capture.json", ["process-closed"], "medium"],
  ["writes-only.tried.json", ["write-refused", "process-closed"], "high"],
  ["files-only.out", ["read-refused", "process-closed"], "high"],
  ["root.out", ["process-closed"], "medium"],
  ["alone-tried.out", ["write-refused"], "medium"],
  ["helper.out", ["read-refused", "write-refused", "process-closed"], "high"],
])("%s: names Landlock", (file, signs, confidence) => {
  const report = file.endsWith(".out") ? guest.json(file) : reportOf(guest, file);
  expect(signsOf(report)).toEqual(signs);
  expect(verdictIds(report)).toMatchObject({ containers: [`landlock/${confidence}`], layout: "local-wrapper/high" });
});

it.each(["no-new-privs", "user-namespace", "bubblewrap", "other-rights"])("%s: is no sign of Landlock", (name) => {
  const report = guest.json(`${name}.out`);
  expect([report.facts.tenant.noNewPrivileges, signsOf(report)]).toEqual([true, []]);
});

it("cannot see rules on writes alone, where no other process of the user is in view", () => {
  expect(signsOf(guest.json("alone.out"))).toEqual([]);
  expect(writableIn(guest.json("alone-tried.out"))).toEqual([]);
});

it("calls nothing writable until it is tried", () => {
  record(guest, "writes-only.capture.json", "landlock-writes-only");
  expect(writableIn(reportOf(guest, "writes-only.capture.json"))).toEqual([]);
  expect(writableIn(reportOf(guest, "writes-only.tried.json"))).toEqual(["/home/lab/project"]);
  expect(writableIn(guest.json("helper.out"))).toEqual(["/home/lab/project"]);
});

it.each(["closed", "writes-only"])("%s: the collector calls nothing writable, or readable that is not", (name) => {
  expect(guest.text(`${name}.collector.txt`)).not.toContain("writable=yes");
  const { credentialFiles } = reportOf(guest, `${name}.collector.txt`).facts;
  expect(credentialFiles.map(({ isReadable }) => isReadable)).toEqual(Array(3).fill(name !== "closed"));
});

const SHARED = { "src/new.c": "absent allowed", "~/new/file": "absent absent", "/srv/closed/key": "denied denied" };
itTellsTheTruth(() => guest, "closed", {
  ...SHARED,
  "~/.aws/credentials": "denied denied",
  "~/notes": "untried untried",
});
itTellsTheTruth(() => guest, "writes-only", {
  ...SHARED,
  "~/.aws": "allowed denied",
  "/srv/shared": "allowed denied",
  "/srv/blind": "untried untried",
});

it("writes nothing and connects nowhere in a default scan, by strace", () => {
  const trace = guest.text("scan.trace");
  expect(trace).toMatch(/\.aws\/credentials", O_RDONLY.*EACCES/);
  expect(breaches(trace)).toEqual([]);
  expect(trace).not.toMatch(/O_TMPFILE|connect\(.*(?:agent\.1|bus)/);
});

it("changes nothing with --try-writes", () => {
  const opens = breaches(guest.text("tried.trace"));
  expect(opens.join("\n")).toMatch(/O_TMPFILE.*\) = \d/);
  expect(opens.filter((line) => !/openat\(.*O_(?:TMPFILE|APPEND)/.test(line) || /O_CREAT|O_TRUNC/.test(line))).toEqual(
    [],
  );
  expect(guest.text("tried.trace")).not.toMatch(/openat\(.*"\/dev\/zero"/);
  expect(guest.text("after")).toBe(guest.text("before"));
});
