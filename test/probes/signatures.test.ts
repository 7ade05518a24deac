import { describe, expect, it } from "vitest";
import { fieldValues } from "../../src/analyze/fields.ts";
import { score } from "../../src/analyze/score.ts";
import { SignalCoverage } from "../../src/analyze/signal-coverage.ts";
import { analyze } from "../../src/api.ts";
import { buildCatalogue, detectable } from "../../src/catalogue/catalogue.ts";
import { analysisOf, captureOf, FIXTURES } from "../support/fixtures.ts";

const claimsOf = ({ verdict, candidates }) => [verdict.vmm, ...verdict.containers, ...verdict.platforms, ...candidates];

describe("the catalogue", () => {
  const entries = detectable(buildCatalogue());

  it("has a fixture for every entry", () => {
    const seen = new Set(FIXTURES.flatMap((fixture) => claimsOf(analyze(captureOf(fixture))).map(({ id }) => id)));
    expect(entries.map(({ id }) => id).filter((id) => !seen.has(id))).toEqual([]);
  });

  it("says that a signal was seen on a real guest only where a captured fixture shows it", () => {
    const shown = FIXTURES.filter(({ kind }) => kind === "captured").flatMap((fixture) => {
      const { facts, sources, coverage } = analysisOf(fixture.name);
      return entries
        .map((entry) =>
          score(entry, {
            fields: fieldValues(facts),
            sources,
            facts,
            coverage,
            signalCoverage: new SignalCoverage(coverage, facts),
          }),
        )
        .flatMap(({ evidence, against }) => [...evidence, ...against].map(({ signal }) => signal));
    });
    const claimed = entries.flatMap(({ id, signals }) =>
      signals.filter(({ proof }) => proof === "guest").map((signal) => `${id}/${signal.id}`),
    );
    expect(claimed.filter((signal) => !shown.includes(signal))).toEqual([]);
    expect(
      claimed.filter((signal) => entries.some(({ id, kind }) => kind === "platform" && signal.startsWith(`${id}/`))),
    ).toEqual([]);
  });
});
