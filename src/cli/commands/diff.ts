import { type Analysis, analyzeCapture } from "../../analyze/analyze.ts";
import { diffBoxes } from "../../audit/diff.ts";
import { diffDocument, toDiffReport } from "../../report/diff/document.ts";
import { FORMATS } from "../../report/render/formats.ts";
import { InputError } from "../../util/errors.ts";
import { type ExampleOptions, type Input, inputsOf, loadInput } from "../inputs.ts";
import { loadCatalogue, type SignatureOptions } from "../load-catalogue.ts";
import { checkOutputs, type OutputOptions } from "../output.ts";
import { show } from "../show.ts";

export async function diffCommand(
  paths: string[],
  options: OutputOptions & SignatureOptions & ExampleOptions,
): Promise<number> {
  const [before, after, extra] = inputsOf(paths, options);
  if (before === undefined || after === undefined || extra)
    throw new InputError("diff takes two inputs, the earlier one first");
  checkOutputs(options, FORMATS, [...paths, ...(options.signatures ?? [])]);
  const { catalogue, plan } = await loadCatalogue(options);
  const analyze = (input: Input): Analysis => analyzeCapture(loadInput(input, plan), catalogue);
  const result = toDiffReport(diffBoxes(analyze(before), analyze(after)));
  await show(result, diffDocument, options);
  return result.changed ? 1 : 0;
}
