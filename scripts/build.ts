import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { InputError } from "../src/util/errors.ts";
import { compileProbes } from "./compile-probes.ts";
import { licenceNotices } from "./licences.ts";
import { buildParts, bundleApi } from "./parts.ts";
import { writeFolder, writeOneFile } from "./write-program.ts";

async function build(): Promise<void> {
  const compiled = await compileProbes();
  mkdirSync("dist", { recursive: true });
  const { parts, inputs } = await buildParts(compiled);
  writeOneFile("dist/guestscope.cjs", parts);
  writeFolder("dist/parts", parts);
  writeFileSync("dist/licences.txt", licenceNotices(inputs));
  await bundleApi("dist/api.cjs");
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.types.json"], {
    stdio: "inherit",
  });
}

build().catch((error: unknown) => {
  console.error(error instanceof InputError ? error.message : error);
  process.exitCode = 1;
});
