import { compact } from "../../util/text.ts";
import { escapeMarkup as xml } from "../render/escape.ts";
import { namedResults, uniqueNamer } from "./names.ts";
import type { CheckedBox, CheckStream, WordedResult } from "./types.ts";

interface TestCase {
  name: string;
  /** Absent for a case that passes. */
  outcome?: { element: "failure" | "error" | "skipped"; type: string; message: string; body: string[] };
}

const ELEMENTS = { holds: undefined, violated: "failure", unknown: "error", waived: "skipped" } as const;

/** GitLab shows the body and not the message, so the body repeats the message. */
function bodyOf({ title, expected, detail, subject, remedy }: WordedResult): string[] {
  return compact([
    title && `${title}.`,
    `Expected: ${expected}`,
    `Found: ${detail}`,
    subject && `Subject: ${subject}`,
    remedy && `Remedy: ${remedy}`,
  ]);
}

function casesOf(box: CheckedBox): TestCase[] {
  if (box.status === "error") {
    const { message } = box;
    return [{ name: "input", outcome: { element: "error", type: "unreadable", message, body: [message] } }];
  }
  return namedResults(box.results).map(([name, result]) => {
    const element = ELEMENTS[result.status];
    return { name, outcome: element && { element, type: result.status, message: result.detail, body: bodyOf(result) } };
  });
}

function testCase({ name, outcome }: TestCase, suite: string): string {
  const open = `    <testcase classname="${xml(suite)}" name="${xml(name)}"`;
  if (!outcome) return `${open}/>\n`;
  const { element, type, message, body } = outcome;
  return `${open}><${element} type="${type}" message="${xml(message)}">${body.map(xml).join("\n")}</${element}></testcase>\n`;
}

function testSuite(name: string, cases: readonly TestCase[]): string {
  const total = (element: string): number => cases.filter(({ outcome }) => outcome?.element === element).length;
  const counts = `tests="${cases.length}" failures="${total("failure")}" errors="${total("error")}" skipped="${total("skipped")}"`;
  return `  <testsuite name="${xml(name)}" ${counts}>\n${cases.map((each) => testCase(each, name)).join("")}  </testsuite>\n`;
}

export function junitStream(): CheckStream {
  const unique = uniqueNamer();
  return {
    start: '<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="guestscope">\n',
    box: (box) => testSuite(unique(box.input), casesOf(box)),
    end: () => "</testsuites>\n",
  };
}
