import type { SourceId } from "../catalogue/generated/source-ids.ts";
import type { Combination, Confidence, DetectedSignature, Signal, SignalField } from "../catalogue/types.ts";
import { hasContent, isComplete } from "../model/outcome.ts";
import type { Sources } from "../model/sources.ts";
import { globAny } from "../util/glob.ts";
import { oncePer } from "../util/memo.ts";
import { unique } from "../util/text.ts";
import type { Coverage } from "./coverage.ts";
import { atMost, inferred, observed, rank } from "./evidence.ts";
import { FIELD_SOURCES, type FieldValues } from "./fields.ts";
import { matcherOf } from "./matching.ts";
import type { Reason } from "./reasons.ts";
import type { Claim, Evidence } from "./types.ts";

/** What every entry of the catalogue is scored against. */
export interface Observed {
  fields: FieldValues;
  sources: Sources;
  coverage: Coverage;
}

/** How one catalogue entry fares against a capture. */
export interface Score<Entry extends DetectedSignature = DetectedSignature> {
  entry: Entry;
  /** Undefined when only shared signals matched, or none. */
  confidence: Confidence | undefined;
  isDecisive: boolean;
  hits: Signal[];
  evidence: Evidence<Reason>[];
  against: Evidence<Reason>[];
  /** Refused sources that could have spoken against it. */
  uncheckedVetoes: SourceId[];
}

export type MarkerKind = "path" | "process" | "variable" | "name" | "network" | "kernel";

/** Markers of one kind count once: a path and the mount on it are the same sign. */
const MARKER_KINDS: [MarkerKind, SignalField[]][] = [
  ["path", ["path", "mount-point", "mount-source", "mount-root", "mount-option", "root-mount", "disk"]],
  ["process", ["process", "pid1", "ancestor", "tracer"]],
  ["variable", ["env"]],
  ["name", ["hostname", "user", "git"]],
  ["network", ["hosts", "network", "ca"]],
];

export function markerKind(field: SignalField): MarkerKind {
  return MARKER_KINDS.find(([, fields]) => fields.includes(field))?.[0] ?? "kernel";
}

/** Of a field's sources, the one that holds the value, or else the first that was read. */
function sourceOf(field: SignalField, saw: string | undefined, sources: Sources): SourceId | undefined {
  const read = FIELD_SOURCES[field].filter((id) => hasContent(sources.get(id)) || isComplete(sources.get(id)));
  if (read.length < 2) return read[0];
  return read.find((id) => saw && sources.lines(id).some((line) => line.includes(saw))) ?? read[0];
}

function testSignal(
  signal: Signal,
  saw: string | undefined,
  entry: DetectedSignature,
  { fields, sources, coverage }: Observed,
): Evidence<Reason> | undefined {
  const { field, absent, except, weight } = signal;
  if (absent ? saw !== undefined || !coverage.sawWholeField(field) : saw === undefined) return undefined;
  if (except && (coverage.refusedBehind(signal).length || fields[field].some((value) => globAny(except, value))))
    return undefined;
  const evidence = observed({ code: "signal", signal, entry }, sourceOf(field, saw, sources), saw);
  evidence.signal = `${entry.id}/${signal.id}`;
  evidence.weight = weight;
  return evidence;
}

/** A platform is certain only with two different kinds of marker. One specific marker makes it likely. */
function confidenceFromWeights(
  entry: DetectedSignature,
  hits: readonly Signal[],
  evidence: readonly Evidence<Reason>[],
): Confidence | undefined {
  const weights = hits.map(({ weight }) => weight);
  if (weights.includes("decisive")) return "high";
  if (!weights.includes("strong")) return weights.includes("supporting") ? "low" : undefined;
  const kinds = unique(hits.filter(({ weight }) => weight !== "shared").map(({ field }) => markerKind(field)));
  // One boot word can be both a setting and a path.
  const sources = unique(evidence.filter(({ weight }) => weight !== "shared").map(({ source }) => source));
  return entry.kind === "platform" && kinds.length > 1 && sources.length > 1 ? "high" : "medium";
}

function combinationsOf({ combinations = [] }: DetectedSignature, hits: readonly Signal[]): Combination[] {
  return combinations.filter(({ all }) => all.every((id) => hits.some((hit) => hit.id === id)));
}

/** An entry's signals, in the forms that every capture needs. */
const prepared = oncePer(({ signals, combinations = [] }: DetectedSignature) => {
  const forIt = signals.filter(({ weight }) => weight !== "against");
  return {
    tests: signals.map((signal) => ({
      signal,
      field: signal.field,
      matches: matcherOf(signal),
      needsValue: !signal.absent,
    })),
    decisive: forIt.filter(({ weight }) => weight === "decisive"),
    strong: forIt.filter(({ weight }) => weight === "strong"),
    // For each id of a combination, the signals that answer to it.
    firmCombinations: combinations
      .filter(({ confidence }) => confidence !== "low")
      .map(({ all }) => all.map((id) => forIt.filter((signal) => signal.id === id))),
  };
});

export function score<Entry extends DetectedSignature>(entry: Entry, seen: Observed): Score<Entry> {
  const hits: Signal[] = [];
  const evidence: Evidence<Reason>[] = [];
  const against: Evidence<Reason>[] = [];
  for (const { signal, field, matches, needsValue } of prepared(entry).tests) {
    const values = seen.fields[field];
    const saw = values.length ? values.find(matches) : undefined;
    if (needsValue && saw === undefined) continue;
    const found = testSignal(signal, saw, entry, seen);
    if (!found) continue;
    (signal.weight === "against" ? against : evidence).push(found);
    if (signal.weight !== "against") hits.push(signal);
  }
  // This is how most entries fare.
  if (!hits.length)
    return { entry, confidence: undefined, isDecisive: false, hits, evidence, against, uncheckedVetoes: [] };

  let confidence = confidenceFromWeights(entry, hits, evidence);
  for (const combination of combinationsOf(entry, hits)) {
    if (confidence && rank(combination.confidence) <= rank(confidence)) continue;
    confidence = combination.confidence;
    if (combination.says && !against.length) evidence.push(inferred({ code: "combination", combination }));
  }
  const isDecisive = hits.some(({ weight }) => weight === "decisive");
  const vetoes = confidence && !against.length ? entry.signals.filter(({ weight }) => weight === "against") : [];
  const uncheckedVetoes = seen.coverage.refusedBehindAny(vetoes);
  // A veto that was withheld weighs as one that holds, or hiding a source would raise the confidence.
  if (confidence && (against.length || uncheckedVetoes.length))
    confidence = atMost(confidence, isDecisive ? "medium" : "low");
  return { entry, confidence, isDecisive, hits, evidence, against, uncheckedVetoes };
}

/** Whether the entry would be named if every signal that `mayHold` did. */
export function couldBeNamed({ entry, hits, against }: Score, mayHold: (signal: Signal) => boolean): boolean {
  const { decisive, strong, firmCombinations } = prepared(entry);
  const isPossible = (signal: Signal): boolean => hits.includes(signal) || mayHold(signal);
  if (decisive.some(isPossible)) return true;
  if (against.length) return false;
  return strong.some(isPossible) || firmCombinations.some((all) => all.every((signals) => signals.some(isPossible)));
}

export function toClaim(scored: Score, coverage: Coverage): Claim<string, Reason> {
  const { entry, confidence = "low", isDecisive, evidence, uncheckedVetoes } = scored;
  const unseen = coverage.unseenAmong(entry.signals.map(({ field }) => FIELD_SOURCES[field][0]));
  const basis = isDecisive || (entry.kind === "platform" && confidence === "high") ? "observed" : "inferred";
  const against = uncheckedVetoes.length
    ? [...scored.against, inferred({ code: "vetoes-unchecked", sources: uncheckedVetoes })]
    : scored.against;
  const [references, reported] = [
    Object.values(entry.references),
    entry.kind === "platform" ? entry.reported : undefined,
  ];
  return { id: entry.id, name: entry.name, confidence, basis, evidence, against, unseen, references, reported };
}
