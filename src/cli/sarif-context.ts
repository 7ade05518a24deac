import { isAbsolute, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import type { Policy } from "../audit/policy-schema.ts";
import type { SarifContext } from "../report/check/sarif.ts";
import type { WordedResult } from "../report/check/types.ts";
import type { Path } from "../util/schema-problems.ts";
import { readYamlDocuments, type YamlDocument } from "../util/yaml-file.ts";
import { realPathOf } from "./output.ts";

declare const GUESTSCOPE_VERSION: string;

/** Relative where the file is under the working directory, which in CI is the repository. */
function uriOf(path: string): string {
  // GitHub does not show a result whose file is a symbolic link.
  const file = realPathOf(path);
  const inside = relative(".", file);
  const names = inside.split(sep);
  return names[0] === ".." || isAbsolute(inside) ? pathToFileURL(file).href : names.map(encodeURIComponent).join("/");
}

/** Where in the policy a result's expectation is written: its key, and its index if that key holds a list. */
function policyPathOf({ expectation, expected, finding }: WordedResult, { expect, waivers = [] }: Policy): Path {
  if (expectation === "waivers") return ["waivers", waivers.findIndex((waiver) => waiver.finding === finding)];
  const asked = (expect as Record<string, unknown>)[expectation];
  return ["expect", expectation, Array.isArray(asked) ? asked.indexOf(expected) : -1];
}

export function sarifContext(path: string, text: string, policy: Policy): SarifContext {
  const [document] = readYamlDocuments(text, path) as [YamlDocument];
  return {
    version: GUESTSCOPE_VERSION,
    policyUri: uriOf(path),
    placeOf: (result) => document.placeOf(result ? policyPathOf(result, policy) : ["expect"]),
    identityOf: (input) => relative(".", input).split(sep).join("/") || ".",
  };
}
