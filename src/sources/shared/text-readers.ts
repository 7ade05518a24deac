import type { Plan } from "../../catalogue/plan.ts";
import type { SourceSpec } from "../../catalogue/probes-schema.ts";
import type { ReadContext } from "../../collect/read-context.ts";
import { NOT_UNDER_ROOT } from "../../collect/read-context.ts";
import { awkCall } from "../../collect/shell/awk-text.ts";
import type { AwkFunction } from "../../generated/awk.ts";
import { globAny } from "../../util/glob.ts";
import type { Reader } from "./module.ts";

/** Raw lines to redacted ones, and the name of the awk function that does the same. */
export interface Filter {
  apply: (lines: string[], plan: Plan) => string[];
  awk: AwkFunction;
}

const FILE_BYTES = 4 * 1024 * 1024;

/** For files that hold nothing private, or of which `keep` picks the lines that do not. */
export const AS_THEY_ARE: Filter = { apply: (lines) => lines, awk: "plain_rows" };

export function isKept({ keep, drop = [] }: Pick<SourceSpec, "keep" | "drop">, line: string): boolean {
  return line !== "" && (!keep || globAny(keep, line)) && !globAny(drop, line);
}

export function filterLines(filter: Filter, spec: SourceSpec, rawLines: readonly string[], plan: Plan): string[] {
  return filter
    .apply(
      rawLines.filter((line) => line !== ""),
      plan,
    )
    .map((line) => line.replace(/[\0\t\r ]+/g, " ").trim())
    .filter((line) => isKept(spec, line));
}

/** Reads the first of a source's paths that can be read. */
export function fileReader(filter: Filter): Reader {
  return {
    reads: ({ paths }) => paths,
    read({ files, settings: { plan } }, spec) {
      for (const path of spec.paths) {
        const { status, value } = files.read(path, FILE_BYTES);
        // Half a line could hide the part that marks it as a secret.
        const lines = value?.split("\n").slice(0, status === "truncated" ? -1 : undefined);
        if (lines) return filterLines(filter, spec, lines, plan);
      }
      return undefined;
    },
    awk: ({ paths }) => `if (${awkCall("load_file", paths)}) ${filter.awk}()`,
    isBatched: true,
  };
}

/** Whether the box is live and has the path that a command needs. If not, the source is recorded as skipped. */
export function mayRunCommand(context: ReadContext, neededPath: string): boolean {
  const files = context.files.ignoring("absent", "it is recorded below as the reason for skipping");
  if (context.isLive && files.stat(neededPath).value) return true;
  context.recordOutcome(context.isLive ? { status: "skipped", note: `there is no ${neededPath}` } : NOT_UNDER_ROOT);
  return false;
}

/** Runs a source's `argv`, where its `when` path exists. */
export function commandReader(filter: Filter): Reader {
  return {
    reads: ({ argv = [], when }) => [...(when ? [when] : []), `runs ${argv.join(" ")}`],
    async read(context, spec) {
      const { argv = [], when = "/" } = spec;
      if (!mayRunCommand(context, when)) return undefined;
      const { value } = await context.run(argv);
      const lines = value && filterLines(filter, spec, value.lines, context.settings.plan);
      return value?.exitCode && !lines?.length
        ? context.recordOutcome({ status: "denied", note: `it exited with ${value.exitCode}` })
        : lines;
    },
    awk: ({ argv = [], when = "/" }) =>
      `if (${awkCall("load_command", argv, when)}) { ${filter.awk}(); end_command() }`,
  };
}
