import { it } from "vitest";
import { analyze } from "../../src/api.ts";
import { captureOf, expectVerdict } from "./fixtures.ts";

export const shown = (command, ...lines) => [`$ ${command}`, ...lines].join("\n");
export const env = (...lines) => shown("env", ...lines);
export const paths = (...list) => shown(`ls -d ${list.join(" ")}`, ...list);
export const ps = (...commands) =>
  shown("ps -eo pid,ppid,args", ...commands.map((args, i) => `${i + 1} ${i ? 1 : 0} ${args}`));
export const boot = (line) => shown("cat /proc/cmdline", line);
export const dmi = (vendor, product) => `name=id sys_vendor="${vendor}" product_name="${product}"`;
export const reportOnPieces = (input) =>
  analyze(captureOf(Array.isArray(input) ? { transcript: input.join("\n") } : { sources: input }));

/** Each row is a name, the pieces of a transcript or a map of sources, and the verdict. What it omits must be unnamed. */
export const itNames = (rows) =>
  it.each(rows)("%s", (_name, input, expected) => expectVerdict(reportOnPieces(input), expected));
