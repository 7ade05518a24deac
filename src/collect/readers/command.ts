import type { SourceSpec } from "../../catalogue/probes.ts";
import { storedLines } from "../../sources/stored-lines.ts";
import { type Lines, NOT_UNDER_ROOT, type ReadContext } from "../read-context.ts";

/** Whether the box is live and has the path that a command needs. If not, the source is recorded as skipped. */
export function mayRunCommand(context: ReadContext, neededPath: string): boolean {
  const files = context.files.ignoring("absent", "it is recorded below as the reason for skipping");
  if (context.isLive && files.stat(neededPath).value) return true;
  context.recordOutcome(context.isLive ? { status: "skipped", note: `there is no ${neededPath}` } : NOT_UNDER_ROOT);
  return false;
}

/** `read: command`. Runs the source's `argv`, if its `when` path exists. */
export async function readCommand(context: ReadContext, { id, argv = [], when = "/" }: SourceSpec): Promise<Lines> {
  if (!mayRunCommand(context, when)) return undefined;
  const { value: output } = await context.run(argv);
  if (!output) return undefined;
  const lines = storedLines(id, output.lines, context.settings.plan);
  if (output.exitCode && !lines.length)
    return context.recordOutcome({ status: "denied", note: `it exited with ${output.exitCode}` });
  return lines;
}
