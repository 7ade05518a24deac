import { describe, expect, it, vi } from "vitest";
import { Files } from "../../src/collect/files.ts";
import { COLLECTED_IDS } from "../../src/collect/readers/index.ts";
import { listProbes } from "../../src/report/catalogue-documents.ts";
import { captureOf, FIXTURES } from "../support/fixtures.ts";
import { fullBox, PLAN, readLive } from "../support/live-reads.ts";
import { isListed } from "../support/probes.ts";

const LISTING = Object.fromEntries(listProbes(PLAN).map((entry) => [entry.id, entry]));

const OF_PROCESSES = ["processes", "programs", "identities", "launchers", "program-disks", "service-files", "secrets"];
const OF_KIT = ["kit", "allow-lists", "vault", "credentials"];

/** Landlock is not looked for in a tree, and no path is named. */
const READ_NO_FILE_HERE = ["environment", "landlock", "named-paths"];

describe("what `probes` prints", () => {
  const root = fullBox();

  it.each(COLLECTED_IDS)("holds every path and command of %s", async (id) => {
    const attempts = vi.spyOn(Files.prototype, "attempt");
    const run = vi.fn(async () => ({ status: "ok", value: { lines: [], exitCode: 0 } }));
    await readLive(id, root, run);
    const paths = attempts.mock.calls.map(([path]) => path);
    attempts.mockRestore();

    // The table of processes and their programs are read once, for all of these.
    const { reads } = LISTING[id];
    const sharers = OF_KIT.includes(id) ? [id, "kit", ...OF_PROCESSES] : OF_PROCESSES;
    const listed = sharers.includes(id) ? sharers.flatMap((other) => LISTING[other].reads) : reads;
    expect(paths.length > 0 || READ_NO_FILE_HERE.includes(id)).toBe(true);
    expect(paths.filter((path) => !isListed(path, listed))).toEqual([]);
    for (const [[program]] of run.mock.calls) expect(reads.join(" ")).toContain(`runs ${program}`);
  });

  it("would not hold a path of another source", () => {
    expect(["/sys/block/vda/size", "/sys/block/vda/serial"].map((path) => isListed(path, LISTING.disks.reads))).toEqual(
      [true, false],
    );
  });

  it("names every field that a real capture holds", () => {
    const captured = FIXTURES.filter(({ kind }) => kind === "captured").map(captureOf);
    const unnamed = captured.flatMap(({ sources }) =>
      Object.entries(sources).flatMap(([id, { lines = [] }]) => {
        const fields = LISTING[id].records.flat();
        const held = fields.length
          ? lines.flatMap((line) => line.replace(/"[^"]*"/g, "").match(/(?<=^| )\w+(?==)/g))
          : [];
        return held.filter((field) => !fields.includes(field)).map((field) => `${id} ${field}`);
      }),
    );
    expect(captured.length).toBeGreaterThan(10);
    expect(unnamed).toEqual([]);
  });
});
