import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { check, readPolicy } from "../../src/api.ts";
import { planFor } from "../../src/catalogue/plan.ts";
import { collectReach } from "../../src/collect/reach/collect-reach.ts";
import { newCapture } from "../../src/model/capture.ts";
import { tree } from "./cli.ts";
import { CATALOGUE } from "./fixtures.ts";

export const TENANT = 4242;
const STATUS = `Uid:\t${TENANT}\t${TENANT}\nGid:\t${TENANT}\t${TENANT}\nCapEff:\t0000000000000000\n`;
export const ROOT_MOUNT = "1 1 254:0 / / rw - ext4 /dev/vda rw\n";

/** A tree whose files are all another user's. `modes` is by path, and a path that ends in / is a folder. */
export function boxTree(modes, contents = {}) {
  const empty = Object.fromEntries(Object.keys(modes).map((path) => [path, ""]));
  const root = tree({ "proc/self/status": STATUS, "proc/self/mountinfo": ROOT_MOUNT, ...empty, ...contents });
  for (const [path, mode] of Object.entries({ "": 0o755, ...modes })) chmodSync(join(root, path), mode);
  return root;
}

export async function reachOfTree(root, options = {}) {
  return newCapture("root", await collectReach({ plan: planFor(CATALOGUE) }, { root, onProgress() {}, ...options }));
}

export const reachOf = (modes, contents) => reachOfTree(boxTree(modes, contents));

/** The status, and each result that does not hold as `status kind subject`. */
export function gate(capture, baseline, policy) {
  const [{ status, results }] = check(capture, policy && readPolicy(policy), { baseline }).boxes;
  const failed = results.filter((result) => result.status !== "holds");
  return [status, ...failed.map((result) => `${result.status} ${result.expected} ${result.subject ?? ""}`.trim())];
}

const VENDOR = "fixtures/reach";
export const VENDOR_BASELINE = `${VENDOR}/baseline.json`;
export const VENDOR_CHANGES = JSON.parse(readFileSync(`${VENDOR}/changes.json`, "utf8")).changes;

/** The vendor's box, with lines taken out of some sources and others put in, or with a source replaced. */
export function vendorCapture(differences = {}) {
  const capture = JSON.parse(readFileSync(VENDOR_BASELINE, "utf8"));
  for (const [id, { without = [], with: added = [], ...rest }] of Object.entries(differences)) {
    const isRemoved = (line) => without.some((each) => (typeof each === "string" ? each === line : each.test(line)));
    const lines = [...(capture.sources[id]?.lines ?? []).filter((line) => !isRemoved(line)), ...added];
    capture.sources[id] = { ...(rest.status ? rest : capture.sources[id]), lines };
  }
  return capture;
}
