import type { Policy } from "../../audit/policy-schema.ts";
import type { Path } from "../../util/schema-problems.ts";
import { readYamlDocuments, type YamlDocument } from "../../util/yaml-file.ts";
import type { SarifContext } from "./sarif.ts";
import type { WordedResult } from "./types.ts";

export interface PolicyFile {
  uri: string;
  text: string;
  policy: Policy;
}

const FIRST_LINE = { startLine: 1, startColumn: 1, endLine: 1, endColumn: 2 };

/** Where in the policy a result's expectation is written: its key, and its index if that key holds a list. */
function policyPathOf({ expectation, expected, finding }: WordedResult, { expect, waivers = [] }: Policy): Path {
  if (expectation === "waivers") return ["waivers", waivers.findIndex((waiver) => waiver.finding === finding)];
  const asked = (expect as Record<string, unknown>)[expectation];
  return ["expect", expectation, Array.isArray(asked) ? asked.indexOf(expected) : -1];
}

/** A change points at the baseline, and any other result at its line in the policy. */
export function sarifLocator(file: PolicyFile | undefined, baselineUri = "baseline"): SarifContext["locationOf"] {
  const document = file && (readYamlDocuments(file.text, file.uri)[0] as YamlDocument);
  return (result) => {
    if (!file || !document || result?.expectation === "baseline") return { uri: baselineUri, region: FIRST_LINE };
    return { uri: file.uri, region: document.placeOf(result ? policyPathOf(result, file.policy) : ["expect"]) };
  };
}
