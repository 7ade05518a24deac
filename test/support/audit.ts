import { FINDING_IDS, FINDINGS } from "../../src/analyze/findings.ts";
import { check, readPolicy } from "../../src/api.ts";
import { checkBox } from "../../src/audit/check.ts";
import { diffBoxes } from "../../src/audit/diff.ts";
import { loadPolicy } from "../../src/audit/load-policy.ts";
import { toDiffReport } from "../../src/report/diff/document.ts";
import { file, guestscope } from "./cli.ts";
import { analysisOf, CATALOGUE, editedCapture } from "./fixtures.ts";

export const policyFrom = (text) => loadPolicy(text, "policy.yaml", CATALOGUE);

/** The diff between a fixture and the same with some sources changed. */
export const diffAfter = (base, changes) => toDiffReport(diffBoxes(analysisOf(base), analysisOf(base, changes)));

/** Holds the fixture `gate`, with some sources changed, to the text of a policy. */
export const checkGate = (text, changes, today) => checkBox(analysisOf("gate", changes), policyFrom(text), today);

export const statusOf = (capture, policy) => check(capture, readPolicy(JSON.stringify(policy))).status;
export const NO_FINDING = { version: 2, expect: { maxSeverity: "low" } };

/** The findings that rest on a source which was added after the capture was made. No policy can rule them out in it. */
export const findingsNewerThan = ({ sources }) =>
  FINDING_IDS.filter((id) => FINDINGS[id].needs.some((source) => !sources[source]));

/** A policy's `mayBeUnchecked` line for a fixture: the findings that are named, and any that are newer than it. */
export const mayBeUncheckedIn = (name, ...ids) =>
  `mayBeUnchecked: [${[...ids, ...findingsNewerThan(editedCapture(name))].join(", ")}]`;

/** Every other finding is waived, so that none can cover for this one. */
export const policyAgainst = (id) => ({
  version: 2,
  expect: { maxSeverity: "info" },
  waivers: FINDING_IDS.filter((other) => other !== id).map((finding) => ({ finding, reason: "Another case has it." })),
});

export const policyText = (expectations) => JSON.stringify({ version: 1, expect: expectations });

// These two run the bundle on inputs that are given as text.
export const runCheck = (input, expectations) =>
  guestscope(["check", file(input), "--policy", file(policyText(expectations)), "--format", "json"]);
export const runDiff = (...inputs) => guestscope(["diff", ...inputs.map((input) => file(input)), "--format", "json"]);
