import { planFor } from "../../src/catalogue/plan.ts";
import { SPECS } from "../../src/catalogue/probes.ts";
import { Files } from "../../src/collect/files.ts";
import { readSources } from "../../src/collect/read-sources.ts";
import { tree } from "./cli.ts";
import { CATALOGUE } from "./fixtures.ts";

export const PLAN = planFor(CATALOGUE);

/** A box with something at every table's path, so that each reader goes on to whatever it reads next. */
export function fullBox() {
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
export async function readLive(id, root, run) {
  const live = { run, environment: { HOME: "/root" } };
  const job = { ids: [id], plan: PLAN, inspectCredentials: id === "secrets" };
  const results = [];
  await readSources(job, { files: new Files({ root }), live }, (result) => results.push(result));
  return results[0].source;
}
