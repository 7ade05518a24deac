import { readdirSync, readFileSync } from "node:fs";
import { expect } from "vitest";
import { parse } from "yaml";
import { analyzeCapture } from "../../src/analyze/analyze.ts";
import { analyze, readCapture } from "../../src/api.ts";
import { buildCatalogue } from "../../src/catalogue/catalogue.ts";
import { exampleCapture, expandSources } from "../../src/input/examples.ts";
import { newCapture } from "../../src/model/capture.ts";
import { renderReport } from "../../src/report/scan-document.ts";

export function captureOf({ capture, transcript, sources, example }) {
  if (example) return exampleCapture(example);
  if (sources) return newCapture("reconstruction", expandSources(sources));
  return readCapture(transcript ?? readFileSync(`fixtures/${capture}`));
}

export const FIXTURES = readdirSync("fixtures")
  .filter((name) => name.endsWith(".yaml"))
  .flatMap((name) => parse(readFileSync(`fixtures/${name}`, "utf8")));

export function fixture(name) {
  const found = FIXTURES.find((entry) => entry.name === name);
  if (!found) throw new Error(`There is no fixture called ${name}`);
  return found;
}

export function verdictIds({ verdict }) {
  const show = ({ id, confidence }) => `${id}/${confidence}`;
  return {
    vmm: show(verdict.vmm),
    containers: verdict.containers.map(show),
    platforms: verdict.platforms.map(show),
    layout: show(verdict.layout),
  };
}

/** An expectation is `id` or `id/confidence`. Containers and platforms that it does not list must be absent. */
export function expectVerdict(report, expected) {
  const wanted = { containers: [], platforms: [], ...expected };
  const trim = (got, want) => (want?.includes("/") ? got : got.split("/")[0]);
  const namesOf = (actors) => [...new Set(actors.map(({ name }) => name))];
  const { harnesses, modelCallers } = report.roles;
  const actual = {
    ...verdictIds(report),
    harnesses: namesOf(harnesses),
    onlyCall: namesOf(modelCallers.filter(({ mayBeHarness }) => !mayBeHarness)),
    mayBeHarness: namesOf(modelCallers.filter(({ mayBeHarness }) => mayBeHarness)),
  };
  const comparable = Object.entries(wanted).map(([key, want]) => [
    key,
    Array.isArray(want) ? actual[key].map((got, i) => trim(got, want[i])) : trim(actual[key], want),
  ]);
  expect(Object.fromEntries(comparable)).toEqual(wanted);
}

/** A fixture or example with some of its sources replaced. A function edits the source's text, and must change it. */
export function editedCapture(base, changes = {}) {
  const capture = structuredClone(captureOf(typeof base === "string" ? fixture(base) : base));
  for (const [id, change] of Object.entries(changes)) {
    const text = capture.sources[id]?.lines?.join("\n");
    const edited = typeof change === "function" ? change(text) : change;
    if (typeof change === "function" && edited === text) throw new Error(`The edit of ${id} changed nothing`);
    Object.assign(capture.sources, expandSources({ [id]: edited }));
  }
  return capture;
}

export const CATALOGUE = buildCatalogue();
export const reportOn = (base, changes) => analyze(editedCapture(base, changes));
export const analysisOf = (base, changes) => analyzeCapture(editedCapture(base, changes), CATALOGUE);

/** A report's post, with its real names and without Markdown's escapes and code marks. */
export const told = (report, options = {}) => renderReport(report, "md", options).replace(/[`\\]/g, "");

export const rowOf = (report, id) => report.rows.find((row) => row.id === id);
export const row = (report, id) => rowOf(report, id).text;

/** The source `status` of an ordinary user. */
export const USER_STATUS = "Uid: 1000 1000 1000 1000\nGid: 1000 1000 1000 1000\nCapEff: 0000000000000000";

export const capturedPath = (name) => `fixtures/captured/${name}.json`;
export const capturedText = (name) => readFileSync(capturedPath(name), "utf8");

/** The text of a capture, with some of its sources emptied and given a status. */
export function withStatus(text, status, ...ids) {
  const capture = readCapture(text);
  for (const id of ids) capture.sources[id] = { status };
  return JSON.stringify(capture);
}
