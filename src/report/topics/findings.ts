import { FINDINGS, type FindingId } from "../../analyze/findings.ts";
import { capitalize } from "../../util/text.ts";
import type { Box } from "../box.ts";
import { proofOf, terminal } from "../console-blocks.ts";
import { type Section, type Span, section } from "../document.ts";
import type { Finding } from "../types.ts";
import { code, codes, prose, type Sentence, say, sentences } from "./words.ts";

/** The sources whose findings are shown with a listing of the files' modes. */
const MODE_SOURCES = ["service-files", "devices", "set-id", "socket-files"];

/** What was found and where, as in "You can read a credential file: /root/.netrc." */
export function findingSentence({ id, title, subjects }: Finding, max = 3): Span[] {
  // A subject ends with a secret's lifetime so that a waiver can match that, and no-seccomp's names nothing.
  const places = id === "no-seccomp" ? [] : subjects.map((subject) => subject.replace(/:(?:long|short)-lived$/, ""));
  return say`${title}${places.length && say`: ${codes(places, max)}`}.`;
}

/** For the top of a post, so that a reader who stops there has not missed the worst. */
export function worstFinding({ concerns: [worst] }: Box): Sentence {
  return worst?.severity === "high" && sentences("One finding needs attention first.", findingSentence(worst));
}

/** With `isFull`, it also has the findings of no severity, and each one's id and remedy. */
export function findingsSection(box: Box, isFull: boolean): Section {
  const findings = isFull ? box.findings : box.concerns;
  const items = findings.map((finding) =>
    sentences(
      finding.severity === "info" ? "For information:" : `${capitalize(finding.severity)} severity:`,
      findingSentence(finding),
      FINDINGS[finding.id as FindingId]?.about,
      isFull && finding.severity !== "info" && finding.remedy,
      isFull && say`(${code(finding.id)})`,
    ),
  );
  const ofModes = findings
    .flatMap(({ evidence }) => evidence)
    .filter(({ source = "" }) => MODE_SOURCES.includes(source));
  const intro =
    box.origin === "reconstruction"
      ? "These rest on details that were filled in, so they say nothing about the real platform."
      : "These are things that the box's owner may not intend. They were read from permissions and settings, and none was tried.";
  return section("Findings", [
    findings.length && prose(intro),
    { type: "list", items },
    terminal(proofOf(box, ofModes)),
  ]);
}
