import { analyzeCapture } from "../analyze/analyze.ts";
import type { SourceId } from "../catalogue/probes.ts";
import type { Catalogue } from "../catalogue/types.ts";
import { type Capture, type Source, STAND_IN_NOTE } from "../model/capture.ts";
import { type FieldMapper, mapFields } from "../model/map-fields.ts";
import type { NameKind } from "../model/name-kinds.ts";
import type { RecordFields } from "../model/records.ts";
import { SOURCE_MODULES } from "../sources/generated/modules.ts";
import type { SourceModule } from "../sources/shared/module.ts";
import { LIMITS } from "../util/limits.ts";
import { REPLACE_BY_KIND } from "./by-kind.ts";
import type { PrivacyOptions } from "./choices.ts";
import { replaceInText } from "./free-text.ts";
import { Names, REACH } from "./names.ts";
import { replacePath } from "./paths.ts";
import { publicNamesOf } from "./public-names.ts";
import { learnVendor } from "./vendor.ts";

/** The most notes that a capture may hold. */
const MAX_NOTES = 100;
/** `/home/ada: denied` or `/sys is not mounted`. The analysis reads the path, so it must fare as it does elsewhere. */
const NOTE_ON_A_PATH = /^(\/.*?)(: [^/]*| is [a-z ]+)$/s;

function mapSource(id: string, source: Source, map: FieldMapper): Source {
  // A capture from a later release can hold a source that this one does not know.
  const module: SourceModule = Object.hasOwn(SOURCE_MODULES, id) ? SOURCE_MODULES[id as SourceId] : { lines: "text" };
  const clip = (text: string): string => text.slice(0, LIMITS.sourceLineLength);
  const mapLine = (line: string): string =>
    clip(module.records ? mapFields(line, module.records, map) : map(line, module.lines, {}));
  const mapNote = (note: string): string => {
    const [, path, rest] = NOTE_ON_A_PATH.exec(note) ?? [];
    return clip(path ? map(path, "path", {}) + rest : map(note, "text", {}));
  };
  const { lines, note } = source;
  return { ...source, ...(lines && { lines: lines.map(mapLine) }), ...(note && { note: mapNote(note) }) };
}

function mapCapture(capture: Capture, map: FieldMapper): Capture {
  const sources = Object.entries(capture.sources).map(([id, source]) => [id, mapSource(id, source, map)]);
  const notes = capture.notes?.map((note) => (note === STAND_IN_NOTE ? note : map(note, "text", {})));
  return { ...capture, ...(notes && { notes }), sources: Object.fromEntries(sources) };
}

/** Puts stand-ins for the private names of one or more captures. A name gets the same stand-in in all of them. */
export class Anonymizer {
  private readonly names: Names;
  private readonly learnt = new WeakSet<Capture>();
  /** By the whole value of a field: what it became. */
  private readonly values = new Map<string, string>();

  constructor(
    private readonly catalogue: Catalogue,
    choices: PrivacyOptions = {},
  ) {
    this.names = new Names(publicNamesOf(catalogue), choices);
  }

  /** Each name that was replaced so far, with its stand-in. */
  get standIns(): ReadonlyMap<string, string> {
    return this.names.standIns.byName;
  }

  /** Notes the names in a capture. Give it every capture first, so that what one gives away is replaced in all. */
  learn(capture: Capture): void {
    if (this.learnt.has(capture) || capture.origin === "reconstruction") return;
    this.learnt.add(capture);
    const { names } = this;
    const analysis = analyzeCapture(capture, this.catalogue);
    const { disks, machine } = analysis.facts;
    learnVendor(analysis, names);
    for (const { name, type } of disks) if (["disk", "part", "loop"].includes(type)) names.deviceNames.add(name);
    if (machine.hostname) names.ownHosts.add(machine.hostname.toLowerCase());
    mapCapture(capture, (value, kind, record) => {
      if (kind !== "plain") this.learnField(value, kind, record);
      return value;
    });
  }

  learnField(value: string, kind: Exclude<NameKind, "plain">, record: RecordFields = {}): void {
    this.names.standIns.reserve(value);
    this.names.isLearning = true;
    // A walk lists thousands of files, whose names would make private words of much of the language.
    if (record.can) this.names.leastReach = record.type === "folder" ? REACH.owner : REACH.user;
    REPLACE_BY_KIND[kind](value, this.names, record);
    this.names.leastReach = REACH.word;
    this.names.isLearning = false;
  }

  /** The capture with stand-ins and a note that says so. If it holds no private name, it is returned as it is. */
  capture(capture: Capture): Capture {
    this.learn(capture);
    // A reconstruction holds only what was published.
    const isPublished = capture.origin === "reconstruction";
    let hasChanged = false;
    const replace: FieldMapper = (value, kind, record) => {
      if (kind === "plain") return value;
      const replaced = isPublished ? this.names.hidden(value) : this.field(value, kind, record);
      hasChanged ||= replaced !== value;
      if (replaced !== value || !this.values.has(value)) this.values.set(value, replaced);
      return replaced;
    };
    const replaced = mapCapture(capture, replace);
    if (!hasChanged) return capture;
    const notes = (replaced.notes ?? []).filter((note) => note !== STAND_IN_NOTE).slice(0, MAX_NOTES - 1);
    return { ...replaced, notes: [...notes, STAND_IN_NOTE] };
  }

  /** One value of a known kind. */
  field(value: string, kind: Exclude<NameKind, "plain">, record: RecordFields = {}): string {
    return this.names.hidden(REPLACE_BY_KIND[kind](value, this.names, record));
  }

  /** A value or a sentence of a result that was worked out from the real names. `capture` must have seen its box. */
  text(text: string): string {
    return this.values.get(text) ?? this.names.hidden(replaceInText(text, this.names));
  }

  /** The name of an input or a policy. */
  fileName(path: string): string {
    return this.names.hidden(replacePath(path, this.names, "file"));
  }
}
