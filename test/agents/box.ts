import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, it } from "vitest";
import { analyze, readCapture } from "../../src/api.ts";
import { boot, LAB } from "../lab/guest.ts";
import { record } from "../lab/observation.ts";
import { filesIn } from "../lab/prepare.ts";
import { expectVerdict, fixture } from "../support/fixtures.ts";

/** The lab's own agents and near misses, each a few lines on a real library. */
const PROGRAMS = Object.fromEntries(
  filesIn("test/agents/programs").map((path) => [basename(path), readFileSync(path)]),
);

/** Boots the agents' root under `init`, which is s6 or supervisord. Bun needs a recent processor. */
export function bootAgents(job, init, files = {}, name = job) {
  const serials = job === "software" ? ["agents", "software"] : ["agents"];
  const disks = serials.map((serial) => ({ serial, file: join(LAB, serial, "disk.img"), flags: ",readonly=on" }));
  const qemu = "-cpu max -m 4096";
  return boot(job, {
    root: "agents",
    init: "/lab/init",
    words: `-- ${init}`,
    qemu,
    disks,
    files: { ...PROGRAMS, ...files },
    name,
    minutes: 28,
  });
}

/** The tests that hold for whatever `look NAME` saw. */
export function itIsLookedAt(getGuest, name) {
  const live = () => getGuest().json(`${name}.report.json`);

  it(`${name}: gets its verdicts and its harness`, () => {
    record(getGuest(), `${name}.capture.json`, `agent-${name}`);
    expectVerdict(live(), fixture(`agent-${name}`).expect);
  });

  it(`${name}: gets the same layout from the collector, or none and the reason`, () => {
    const { layout } = analyze(readCapture(getGuest().text(`${name}.dash.txt`))).verdict;
    expect([live().verdict.layout.id, "undetermined"]).toContain(layout.id);
    if (layout.id === "undetermined")
      expect(layout.evidence.map(({ says }) => says).join()).toContain("could not be searched");
  });
}
