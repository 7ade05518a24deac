import { analyzeCapture } from "../../analyze/analyze.ts";
import { ComparisonBuilder } from "../../report/compare/comparison.ts";
import { type Comparison, compareDocument } from "../../report/compare/document.ts";
import { FORMATS } from "../../report/render/formats.ts";
import { InputError } from "../../util/errors.ts";
import { type ExampleOptions, expandDirectories, inputsOf, loadInput, nameOf, pathsOf } from "../inputs.ts";
import { loadCatalogue, type SignatureOptions } from "../load-catalogue.ts";
import { printMessage } from "../messages.ts";
import { checkOutputs, type OutputOptions } from "../output.ts";
import { eachWithProgress } from "../progress.ts";
import { show } from "../show.ts";

export async function compareCommand(
  paths: string[],
  options: OutputOptions & SignatureOptions & ExampleOptions,
): Promise<number> {
  const inputs = expandDirectories(inputsOf(paths, options));
  if (!inputs.length) throw new InputError("compare takes files, directories or --example NAME");
  checkOutputs(options, FORMATS, [...pathsOf(inputs), ...(options.signatures ?? [])]);
  const { catalogue, plan } = await loadCatalogue(options);
  const builder = new ComparisonBuilder();
  const errors: Comparison["errors"] = [];
  await eachWithProgress(inputs, (input, clearBar) => {
    try {
      builder.add(nameOf(input), analyzeCapture(loadInput(input, plan), catalogue));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      clearBar();
      printMessage(error.message);
      errors.push({ input: nameOf(input), message: error.message });
    }
  });
  if (errors.length < inputs.length) await show(builder.finish(errors), compareDocument, options);
  return errors.length ? 2 : 0;
}
