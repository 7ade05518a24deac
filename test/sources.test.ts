import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { SPECS } from "../src/catalogue/generated/source-specs.ts";
import { planFor } from "../src/catalogue/plan.ts";
import { Files } from "../src/collect/files.ts";
import { readSources } from "../src/collect/read-sources.ts";
import { COLLECTED_IDS } from "../src/collect/readers/index.ts";
import { listProbes } from "../src/report/catalogue-documents.ts";
import { tree } from "./support/cli.ts";
import { CATALOGUE, captureOf, FIXTURES } from "./support/fixtures.ts";
import { isListed } from "./support/probes.ts";

const plan = planFor(CATALOGUE);
const LISTING = Object.fromEntries(listProbes(plan).map((entry) => [entry.id, entry]));

/** A box with something at every table's path, so that each reader goes on to whatever it reads next. */
function fullBox() {
  const entries = Object.values(SPECS).flatMap(({ paths, attributes }) =>
    attributes ? paths.map((path) => [`${path.replace("[0-9]", "1").replaceAll("*", "vda")}/`, ""]) : [],
  );
  return tree({
    ...Object.fromEntries(entries),
    "sys/module/vsock_diag/": "",
    "run/systemd/system/": "",
    "proc/self": { link: "9" },
    "proc/1/stat": "1 (keeper) S 0 1 1 0 -1 0",
    "proc/1/fd/3": { link: "socket:[1]" },
    "proc/9/stat": "9 (node) S 1 1 1 0 -1 0",
    "proc/9/status": "Uid:\t0\t0\t0\t0\n",
    "proc/sys/kernel/dmesg_restrict": "0\n",
    "home/ada/.netrc": "",
    "usr/local/share/ca-certificates/a.crt": "",
  });
}

/** Reads one source as a live scan would, but from a tree, and with commands that are only pretended. */
async function readLive(id, root, run) {
  const live = { run, environment: { HOME: "/root" } };
  const job = { ids: [id], plan, inspectCredentials: id === "secrets" };
  const results = [];
  await readSources(job, { files: new Files({ root }), live }, (result) => results.push(result));
  return results[0].source;
}

const OF_PROCESSES = ["processes", "programs", "identities", "launchers", "program-disks", "service-files", "secrets"];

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
    const listed = OF_PROCESSES.includes(id) ? OF_PROCESSES.flatMap((other) => LISTING[other].reads) : reads;
    expect(paths.length > 0 || id === "environment").toBe(true);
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

it.each([
  ["prints its line", { status: "ok", value: { lines: ["Startup finished in 1s"], exitCode: 0 } }, "ok"],
  ["fails", { status: "ok", value: { lines: ["Access denied"], exitCode: 1 } }, "denied"],
  ["prints too much", { status: "truncated", value: { lines: ["Startup finished in 1s"] } }, "truncated"],
  ["hangs", { status: "timeout" }, "timeout"],
  ["is not installed", { status: "skipped" }, "skipped"],
])("a command that %s gives its source that status", async (_name, outcome, status) => {
  expect((await readLive("systemd-analyze", fullBox(), async () => outcome)).status).toBe(status);
});

it("the compiler catches a misspelt id, field or awk function", () => {
  const from = (path) => JSON.stringify(resolve("src", path));
  const right = [
    `import { RecordType, tableRecord } from ${from("model/records.ts")};`,
    `import type { Sources } from ${from("model/sources.ts")};`,
    `import type { SourceModules } from ${from("sources/shared/module.ts")};`,
    `import { awkCall } from ${from("collector/awk-text.ts")};`,
    "declare const sources: Sources;",
    'const CPU = new RecordType("cpu", ["count"]);',
    "const cpu = { records: [CPU] };",
  ];
  const pairs = [
    ['sources.lines("cmdline");', 'sources.lines("cmdlien");'],
    ['new RecordType("cpu", []);', 'new RecordType("cpus", []);'],
    ['awkCall("cpu_rows");', 'awkCall("cpu_row");'],
    ["CPU.format({ count: 1 });", "CPU.format({ cuont: 1 });"],
    ["sources.records(CPU)[0]?.count;", "sources.records(CPU)[0]?.cuont;"],
    ['sources.records(tableRecord("dmi"))[0]?.sys_vendor;', 'sources.records(tableRecord("dmi"))[0]?.sys_vendr;'],
    ["({ cpu }) satisfies SourceModules;", "({ cpus: cpu }) satisfies SourceModules;"],
  ];
  const { compilerOptions } = JSON.parse(readFileSync("tsconfig.json", "utf8"));
  const directory = tree({
    "uses.ts": [...right, ...pairs.flat()].join("\n"),
    "tsconfig.json": JSON.stringify({
      compilerOptions: { ...compilerOptions, typeRoots: [resolve("node_modules/@types")] },
    }),
  });
  const { stdout } = spawnSync("npx", ["tsc", "--project", join(directory, "tsconfig.json")], { encoding: "utf8" });
  const faultyLines = [...stdout.matchAll(/(\S+)\((\d+),\d+\): error/g)].map(
    ([, path, line]) => `${path.split("/").at(-1)} ${line}`,
  );
  expect(faultyLines).toEqual(pairs.map((_, i) => `uses.ts ${right.length + 2 * i + 2}`));
});
