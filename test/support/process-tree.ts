import { analyze } from "../../src/api.ts";
import { planFor } from "../../src/catalogue/plan.ts";
import { scan } from "../../src/collect/scan.ts";
import { tree } from "./cli.ts";
import { CATALOGUE } from "./fixtures.ts";

/**
 * The files of /proc for some processes. Each is a command line, or that with `exe`, `cwd`, `ppid` and files of its own.
 * The scan is a child of the one with `startsScan`, or else of PID 1.
 */
function procFiles(processes) {
  const parent = processes.findIndex(({ startsScan }) => startsScan);
  const all = ["/sbin/init", ...processes, { args: "node /tmp/guestscope.cjs", ppid: parent + 2 }];
  const entries = all.flatMap((given, i) => {
    const process = typeof given === "string" ? { args: given } : given;
    const { args, exe, cwd = "/", ppid = i && 1, name, startsScan: _startsScan, ...more } = process;
    const argv = Array.isArray(args) ? args : args.split(" ");
    const files = {
      stat: `${i + 1} (${name ?? argv[0].split("/").at(-1).slice(0, 15)}) S ${ppid} 1 1 0 -1 0`,
      cmdline: `${argv.join("\0")}\0`,
      ...(cwd && { cwd: { link: cwd } }),
      ...(exe && { exe: { link: exe } }),
      ...more,
    };
    return Object.entries(files).map(([file, contents]) => [`proc/${i + 1}/${file}`, contents]);
  });
  return { ...Object.fromEntries(entries), "proc/self": { link: String(all.length) } };
}

/** A made-up box in which the given processes run, from PID 2 on. */
export async function captureRunning(processes, files = {}, options = {}) {
  const root = tree({ ...procFiles(processes), "usr/lib/python3.11/os.py": "", ...files });
  return scan({ root, ...options }, planFor(CATALOGUE), { platform: "linux", helper: () => undefined, announce() {} });
}

export const reportRunning = async (...given) => analyze(await captureRunning(...given));

export const PYTHON = "/srv/venv/bin/python";

/** A process and its files, for `reportRunning`. Its library holds a model's endpoint, but is not mapped. */
export const binary = (contents, more) => [
  { args: "/opt/thing", exe: "/opt/thing", ...more },
  { "opt/thing": contents, "opt/libthing.so": "/v1/responses" },
];

/** With these strings a program is a harness wherever it stands. */
export const HARNESS_STRINGS = "/v1/messages tool_use os/exec shell command old_string AGENTS.md";
