import { probes } from "../catalogue/probes.ts";
import { parseSpan } from "../formats/systemd-analyze.ts";
import { type FieldsOf, RecordType, type Sources } from "../model/records.ts";
import { CUT_MARK, redactPath } from "../redact/values.ts";
import { compact } from "../util/text.ts";
import type { SourceModules } from "./shared/module.ts";
import { excerpt, type Show } from "./shared/shown.ts";

export interface UnitTime {
  unit: string;
  /** When it became active. */
  atSeconds?: number;
  /** How long it took to start. */
  seconds?: number;
}

const SLOW_UNIT = new RecordType("systemd-blame", { unit: "unit", took: "plain" });
const CHAIN_UNIT = new RecordType("systemd-chain", { unit: "unit", at: "plain", took: "plain" });

const SPAN = "(?: ?[0-9.]+(?:h|min|ms|us|s))+";
const UNIT = "[A-Za-z0-9@:_.\\\\-]+\\.(?:service|target|mount|device|socket|slice|scope|swap|path|timer|automount)";
/** `1min 2.345s cloud-init.service` */
const BLAME_LINE = new RegExp(`^(${SPAN}) (${UNIT})$`);
/** `└─ssh.service @1.204s +35ms` */
const CHAIN_LINE = new RegExp(`^(?:[\`|├└│─ -]*[-─])?(${UNIT})(?: @(${SPAN}))?(?: \\+(${SPAN}))?$`);

function blameRecords(lines: string[]): string[] {
  return lines
    .flatMap((line) => {
      const [, took, unit] = BLAME_LINE.exec(line.trim().slice(0, 400)) ?? [];
      return unit ? SLOW_UNIT.format({ unit: redactPath(unit), took }) : [];
    })
    .slice(0, probes.collection.limits.slowUnits);
}

function chainRecords(lines: string[]): string[] {
  return lines.flatMap((line) => {
    const [, unit, at, took] = CHAIN_LINE.exec(line.trim().slice(0, 400)) ?? [];
    return unit ? CHAIN_UNIT.format({ unit: redactPath(unit), at, took }) : [];
  });
}

function toUnitTime({ unit = "?", at, took }: FieldsOf<typeof CHAIN_UNIT>): UnitTime {
  return { unit, atSeconds: parseSpan(at ?? ""), seconds: parseSpan(took ?? "") };
}

export function unitTimeFacts(sources: Sources): { slowUnits: UnitTime[]; criticalChain: UnitTime[] } {
  return {
    slowUnits: sources.records(SLOW_UNIT).map(toUnitTime),
    criticalChain: sources.records(CHAIN_UNIT).map(toUnitTime),
  };
}

const showSlowUnits: Show = ({ sources }) => {
  const lines = sources.records(SLOW_UNIT).map(({ took, unit }) => `${took} ${unit}`);
  const command = "systemd-analyze blame | sed 's/^ *//'";
  return [{ command, lines: lines.length ? [...lines.slice(0, 4), CUT_MARK] : [] }];
};

const showCriticalChain: Show = ({ sources }) => {
  const lines = sources
    .records(CHAIN_UNIT)
    .map(({ unit, at, took }) => compact([`...${unit}`, at && `@${at}`, took && `+${took}`]).join(" "));
  const tookTime = (line: string): boolean => line.includes(" +") && lines.indexOf(line) < 12;
  return [{ command: "systemd-analyze critical-chain", lines: excerpt([CUT_MARK, ...lines], tookTime) }];
};

export default {
  "systemd-blame": { records: [SLOW_UNIT], filter: blameRecords, show: showSlowUnits },
  "systemd-chain": { records: [CHAIN_UNIT], filter: chainRecords, show: showCriticalChain },
} satisfies SourceModules;
