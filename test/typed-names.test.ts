import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, it } from "vitest";
import { tree } from "./support/cli.ts";

it("the compiler catches a misspelt id, field or awk function, and a field that does not say what names it holds", () => {
  const from = (path) => JSON.stringify(resolve("src", path));
  const right = [
    `import { RecordType, tableRecord } from ${from("model/records.ts")};`,
    `import type { Sources } from ${from("model/records.ts")};`,
    `import type { SourceModules } from ${from("sources/shared/module.ts")};`,
    `import { awkCall } from ${from("collector/awk-text.ts")};`,
    "declare const sources: Sources;",
    'const CPU = new RecordType("cpu", { count: "plain" });',
    "const cpu = { records: [CPU] };",
  ];
  const pairs = [
    ['sources.lines("cmdline");', 'sources.lines("cmdlien");'],
    ['new RecordType("cpu", {});', 'new RecordType("cpus", {});'],
    ['new RecordType("cpu", { model: "text" });', 'new RecordType("cpu", ["model"]);'],
    ['({ yama: { lines: "plain" } }) satisfies SourceModules;', "({ yama: {} }) satisfies SourceModules;"],
    ['awkCall("cpu_rows");', 'awkCall("cpu_row");'],
    ["CPU.format({ count: 1 });", "CPU.format({ cuont: 1 });"],
    ["sources.records(CPU)[0]?.count;", "sources.records(CPU)[0]?.cuont;"],
    [
      'tableRecord("acpi-devices", { name: "plain", path: "plain" });',
      'tableRecord("acpi-devices", { name: "plain" });',
    ],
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
