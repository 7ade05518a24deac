import { readFileSync } from "node:fs";
import { type Job, runJob } from "../collect/job.ts";
import { STDIN, STDOUT, writeAll } from "../util/descriptors.ts";

export async function runHelper(task: string | undefined): Promise<number> {
  const print = (line: string): void => writeAll(STDOUT, `${line}\n`);
  if (task === "inventory") (await (await import("../collect/inventory-helper.ts")).inventoryLines()).forEach(print);
  else await runJob(JSON.parse(readFileSync(STDIN, "utf8")) as Job, (event) => print(JSON.stringify(event)), true);
  return 0;
}
