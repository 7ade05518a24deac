import * as z from "zod/mini";
import { BASES, PROGRAM_SEALS, SEVERITIES, TRAIT_IDS } from "../src/analyze/types.ts";
import { CONFIDENCES, LAYOUTS, WEIGHTS } from "../src/catalogue/types.ts";
import { lineRanges, sourceSchema } from "../src/model/schema.ts";
import { ORIGINS } from "../src/model/types.ts";
import type { Report } from "../src/report/types.ts";
import { factsSchema } from "./facts-schema.ts";

const strings = z.array(z.string());
const optionalText = z.optional(z.string());
const answer = z.enum(["yes", "no", "unknown"]);

const evidence = z.object({
  says: z.string(),
  basis: z.enum(BASES),
  saw: optionalText,
  source: optionalText,
  signal: optionalText,
  weight: z.optional(z.enum(WEIGHTS)),
});

const claim = z.object({
  id: z.string(),
  name: z.string(),
  confidence: z.enum(CONFIDENCES),
  basis: z.enum(BASES),
  evidence: z.array(evidence),
  against: z.array(evidence),
  unseen: strings,
  references: z.optional(strings),
  reported: z.optional(z.partialRecord(z.enum(["seal", "lifecycle", "inbound", "durable", "model"]), z.string())),
});

const actor = z.object({
  pid: z.optional(z.number()),
  name: z.string(),
  evidence,
  inspection: z.enum(["allowed", "sealed", "not-root", "unknown"]),
  programSeal: z.enum(PROGRAM_SEALS),
  listeners: strings,
  path: optionalText,
  readOnlyMount: optionalText,
});

const finding = z.object({ id: z.string(), severity: z.enum(SEVERITIES) });

/** Objects are open, since later releases add fields. */
export const reportSchema = z.object({
  schemaVersion: z.literal(1),
  origin: z.enum(ORIGINS),
  collectedAt: optionalText,
  summary: z.string(),
  verdict: z.object({
    vmm: z.extend(claim, { version: z.optional(z.object({ from: optionalText, to: optionalText })) }),
    containers: z.array(claim),
    platforms: z.array(claim),
    layout: z.extend(claim, {
      id: z.enum(LAYOUTS),
      traits: z.record(z.enum(TRAIT_IDS), z.object({ value: answer, evidence: z.array(evidence) })),
      expected: z.optional(z.enum(LAYOUTS)),
    }),
  }),
  candidates: z.array(z.extend(claim, { kind: z.string() })),
  notes: strings,
  roles: z.object({
    operators: z.array(actor),
    harnesses: z.array(actor),
    pid1: z.optional(
      z.object({ dumpable: answer, memory: z.enum(["refused", "allowed", "unknown"]), memoryReason: z.string() }),
    ),
  }),
  rows: z.array(
    z.object({ id: z.string(), label: z.string(), text: z.string(), basis: z.enum([...BASES, "unobservable"]) }),
  ),
  findings: z.array(
    z.extend(finding, { title: z.string(), subjects: strings, evidence: z.array(evidence), remedy: z.string() }),
  ),
  uncheckedFindings: z.array(finding),
  gaps: z.object({ rootWouldAdd: strings, nextCommands: strings }),
  unreadLines: z.optional(lineRanges),
  facts: factsSchema,
  sources: z.record(z.string(), sourceSchema),
}) satisfies z.ZodMiniType<Report>;
