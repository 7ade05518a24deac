import { type Analysis, analyzeCapture } from "../../analyze/analyze.ts";
import { diffBoxes } from "../../audit/diff.ts";
import { diffDocument, toDiffReport } from "../../report/diff/document.ts";
import { InputError } from "../../util/errors.ts";
import { type Input, inputsOf, loadInput } from "../inputs.ts";
import { show } from "../show.ts";
import { type CommonOptions, startCommand } from "../start-command.ts";

export async function diffCommand(paths: string[], options: CommonOptions): Promise<number> {
  const [before, after, extra] = inputsOf(paths, options.example);
  if (before === undefined || after === undefined || extra)
    throw new InputError("diff takes two inputs, the earlier one first");
  const { catalogue, plan } = await startCommand(options, paths);
  const analyze = (input: Input): Analysis => analyzeCapture(loadInput(input, plan), catalogue);
  const result = toDiffReport(diffBoxes(analyze(before), analyze(after)));
  await show(result, diffDocument, options);
  return result.changed ? 1 : 0;
}
