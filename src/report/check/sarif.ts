import { createHash } from "node:crypto";
import { compact, uncapitalize } from "../../util/text.ts";
import type { FileRange } from "../../util/yaml-file.ts";
import { escapeInvisible, toJson } from "../render/escape.ts";
import { namedResults, uniqueNamer } from "./names.ts";
import { detailAfterSubject } from "./results.ts";
import { moreSevereOf, type Rule, ruleOf, UNREADABLE_RULE } from "./sarif-rules.ts";
import type { CheckedBox, CheckStream, WordedResult } from "./types.ts";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

export interface SarifContext {
  version: string;
  /** The file and the place that ask for a result. It is the policy or the baseline, which are in the repository. */
  locationOf: (result?: WordedResult) => { uri: string; region: FileRange };
  /** Normalizes an input's path, so that its fingerprints do not depend on how it was typed. */
  identityOf: (input: string) => string;
}

interface Problem {
  name: string;
  rule: Rule;
  text: string;
  result?: WordedResult;
}

const LEVELS = { holds: "none", violated: "error", unknown: "warning", waived: "note" } as const;
const VERBS = { holds: "holds", violated: "is violated", unknown: "could not be told", waived: "is waived" };

/** In a SARIF message, brackets make a link and braces a placeholder. */
function asMessage(text: string): string {
  return escapeInvisible(text)
    .replace(/[\\[\]]/g, "\\$&")
    .replace(/[{}]/g, "$&$&");
}

function problemsOf(box: CheckedBox): Problem[] {
  if (box.status === "error") return [{ name: "input", rule: UNREADABLE_RULE, text: box.message }];
  return namedResults(box.results)
    .filter(([, { status }]) => status !== "holds")
    .map(([name, result]) => {
      const detail = detailAfterSubject(result).replace(/\.$/, "");
      const { title, subject, remedy, status } = result;
      const said = title
        ? `In ${box.input}, ${uncapitalize(title)}. ${compact([subject, detail]).join(": ")}.`
        : `In ${box.input}, ${name} ${VERBS[status]}: ${detail}.`;
      return { name, rule: ruleOf(result), text: compact([said, remedy]).join(" "), result };
    });
}

function toSarifResult({ name, rule, text, result }: Problem, box: string, context: SarifContext): object {
  const { uri, region } = context.locationOf(result);
  const fingerprint = createHash("sha256")
    .update(JSON.stringify([box, name]))
    .digest("hex");
  return {
    ruleId: rule.id,
    level: LEVELS[result?.status ?? "violated"],
    message: { text: asMessage(text) },
    locations: [
      {
        physicalLocation: { artifactLocation: { uri }, region },
        logicalLocations: [{ name: box }],
      },
    ],
    // GitHub reads only this key. Left to itself it would hash the policy's line, which many results share.
    partialFingerprints: { primaryLocationLineHash: `${fingerprint.slice(0, 32)}:1` },
    suppressions:
      result?.status === "waived" ? [{ kind: "external", status: "accepted", justification: result.detail }] : [],
    properties: { status: result?.status ?? "error", severity: result?.severity, subject: result?.subject },
  };
}

/** SARIF 2.1.0. The rules come after the results, when it is known which were used. */
export function sarifStream(context: SarifContext): CheckStream {
  const rules = new Map<string, Rule>();
  const unique = uniqueNamer();
  let written = 0;
  return {
    start: `{\n  "version": "2.1.0",\n  "$schema": "${SCHEMA}",\n  "runs": [{\n    "columnKind": "utf16CodeUnits",\n    "results": [`,
    box(box) {
      const identity = unique(context.identityOf(box.input));
      let text = "";
      for (const problem of problemsOf(box)) {
        rules.set(problem.rule.id, moreSevereOf(problem.rule, rules.get(problem.rule.id)));
        text += `${written++ ? "," : ""}\n      ${toJson(toSarifResult(problem, identity, context), 0)}`;
      }
      return text;
    },
    end() {
      const used = [...rules.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
      const driver = { name: "guestscope", semanticVersion: context.version, rules: used };
      return `\n    ],\n    "tool": ${toJson({ driver }).replaceAll("\n", "\n    ")}\n  }]\n}\n`;
    },
  };
}
