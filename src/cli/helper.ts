import { readFileSync } from "node:fs";
import { serveJob } from "../collect/helper-process.ts";
import type { Job } from "../collect/read-sources.ts";
import { STDIN, STDOUT, writeAll } from "./descriptors.ts";

/** The entry point of a helper process or thread, which guestscope starts with `HELPER_FLAG`. */
export async function runHelper(task: string | undefined): Promise<number> {
  const print = (line: string): void => writeAll(STDOUT, `${line}\n`);
  if (task === "check") {
    const { serveChecks } = await import("./threads.ts");
    return serveChecks((await import("./check-input.ts")).inputChecker);
  }
  if (task === "inventory") {
    const { inventoryLines } = await import("../collect/inventory-helper.ts");
    for (const line of await inventoryLines()) print(line);
  } else await serveJob(JSON.parse(readFileSync(STDIN, "utf8")) as Job, print);
  return 0;
}
