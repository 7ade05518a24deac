import { isAbsolute, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import type { Policy } from "../audit/policy-schema.ts";
import type { Anonymizer } from "../privacy/anonymize.ts";
import type { SarifContext } from "../report/check/sarif.ts";
import type { WordedResult } from "../report/check/types.ts";
import type { Path } from "../util/schema-problems.ts";
import { readYamlDocuments, type YamlDocument } from "../util/yaml-file.ts";
import { realPathOf } from "./output.ts";

declare const GUESTSCOPE_VERSION: string;

/** Relative where the file is under the working directory, which in CI is the repository. */
function uriOf(path: string, anonymizer?: Anonymizer): string {
  // GitHub does not show a result whose file is a symbolic link.
  const file = realPathOf(path);
  const inside = relative(".", file);
  const shown = (name: string): string => anonymizer?.fileName(name) ?? name;
  if (inside.split(sep)[0] === ".." || isAbsolute(inside)) return pathToFileURL(shown(file)).href;
  return shown(inside).split(sep).map(encodeURIComponent).join("/");
}

/** Where in the policy a result's expectation is written: its key, and its index if that key holds a list. */
function policyPathOf({ expectation, expected, finding }: WordedResult, { expect, waivers = [] }: Policy): Path {
  if (expectation === "waivers") return ["waivers", waivers.findIndex((waiver) => waiver.finding === finding)];
  const asked = (expect as Record<string, unknown>)[expectation];
  return ["expect", expectation, Array.isArray(asked) ? asked.indexOf(expected) : -1];
}

export function sarifContext(path: string, text: string, policy: Policy, anonymizer?: Anonymizer): SarifContext {
  const [document] = readYamlDocuments(text, path) as [YamlDocument];
  return {
    version: GUESTSCOPE_VERSION,
    policyUri: uriOf(path, anonymizer),
    placeOf: (result) => document.placeOf(result ? policyPathOf(result, policy) : ["expect"]),
    // A path with stand-ins lies nowhere, and making it relative could bring real folders' names back.
    identityOf: (input) => (anonymizer ? input : relative(".", input)).split(sep).join("/") || ".",
  };
}
