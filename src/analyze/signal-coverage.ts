import { type SourceId, SPECS } from "../catalogue/probes.ts";
import {
  type DetectedSignature,
  FIELD_SOURCES,
  SIGNAL_FIELDS,
  type Signal,
  type SignalField,
} from "../catalogue/types.ts";
import { redactPath } from "../redact/values.ts";
import type { Facts } from "../sources/facts.ts";
import { isUnder } from "../util/text.ts";
import type { Coverage } from "./coverage.ts";

/** What is known of the sources behind one field, and so of every signal that tests it. */
interface FieldCoverage {
  mainSource: SourceId;
  sawMain: boolean;
  /** Set if the search for marker files was complete except in these folders. */
  closedPaths: string[] | undefined;
  /** No scan by this tenant could have read the main source. */
  isBeyondScans: boolean;
  /** No other source of the field was refused, not counting those that need root. */
  sawOthers: boolean;
  refused: SourceId[];
}

function sawSignal({ sawMain, closedPaths }: FieldCoverage, { match }: Signal): boolean {
  if (!closedPaths) return sawMain;
  return !match.some((marker) => closedPaths.some((path) => isUnder(redactPath(marker), path)));
}

/** Says whether a signal that did not match could still match in a source that was not read. */
export class SignalCoverage {
  private readonly byField: Map<SignalField, FieldCoverage>;

  constructor(
    private readonly coverage: Coverage,
    private readonly facts: Facts,
  ) {
    this.byField = new Map(SIGNAL_FIELDS.map((field) => [field, this.coverageOfField(field)]));
  }

  /** Whether every value of the field was seen, which an `absent` signal needs. */
  sawWholeField(field: SignalField): boolean {
    const { dmi, hasHypervisorFlag } = this.facts.machine;
    if (field === "dmi") return dmi !== undefined;
    if (field === "cpu-flag") return hasHypervisorFlag !== undefined;
    // Only the catalogued paths are looked for.
    return field !== "path" && this.coverage.isComplete(FIELD_SOURCES[field][0]);
  }

  /** The refused sources that could hold what the signals look for. A complete main source makes up for the others. */
  refusedBehind(signals: readonly Signal[]): SourceId[] {
    const ids = new Set<SourceId>();
    for (const signal of signals) {
      const field = this.fieldOf(signal);
      if (field.refused.length && !sawSignal(field, signal)) for (const id of field.refused) ids.add(id);
    }
    return [...ids];
  }

  /** Whether a signal that did not match is known not to hold, as far as any scan by this tenant could tell. */
  rulesOut(signal: Signal, kind: DetectedSignature["kind"]): boolean {
    const field = this.fieldOf(signal);
    // A --root tree has no environment. Every container also shows in files, but many platforms do not.
    const isBeyondTree = field.mainSource === "environment" && this.coverage.origin === "root" && kind !== "platform";
    return (field.isBeyondScans || isBeyondTree || sawSignal(field, signal)) && field.sawOthers;
  }

  private fieldOf({ field }: Signal): FieldCoverage {
    return this.byField.get(field) as FieldCoverage;
  }

  /** A --root tree that was saved without /proc or /sys is treated like a short transcript, not as a refusal. */
  private isMissingFromTree(id: SourceId): boolean {
    const { status, refusedPaths } = this.coverage.of(id);
    return this.coverage.origin === "root" && status === "masked" && !refusedPaths.length;
  }

  private coverageOfField(field: SignalField): FieldCoverage {
    const { coverage } = this;
    const [mainSource, ...others] = FIELD_SOURCES[field];
    const { level, refusedPaths, lacksOnlyThosePaths } = coverage.of(mainSource);
    return {
      mainSource,
      sawMain:
        mainSource === "processes" ? this.facts.processes.hasAllNear && level !== "refused" : level === "complete",
      closedPaths: mainSource === "markers" && lacksOnlyThosePaths ? refusedPaths.map(({ path }) => path) : undefined,
      isBeyondScans: SPECS[mainSource].read === "none" || coverage.isOutOfReach(mainSource),
      sawOthers: others.every((id) => !coverage.isRefused(id) || coverage.isOutOfReach(id)),
      // Most tenants are refused the sources that need root, so such a refusal must put no name in doubt.
      refused: FIELD_SOURCES[field].filter(
        (id) => coverage.isRefused(id) && !SPECS[id].needsRoot && !this.isMissingFromTree(id),
      ),
    };
  }
}
