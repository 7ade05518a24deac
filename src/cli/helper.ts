import { readFileSync } from "node:fs";
import { serveJob } from "../collect/helper-process.ts";
import type { Job } from "../collect/read-sources.ts";
import { STDIN, STDOUT, writeAll } from "./descriptors.ts";

export async function runHelper(task: string | undefined): Promise<number> {
  if (task === "check")
    return (await import("./threads.ts")).serveTask((await import("./check-input.ts")).inputChecker);
  const print = (line: string): void => writeAll(STDOUT, `${line}\n`);
  if (task === "inventory") (await (await import("../collect/inventory-helper.ts")).inventoryLines()).forEach(print);
  else await serveJob(JSON.parse(readFileSync(STDIN, "utf8")) as Job, print);
  return 0;
}
