import * as z from "zod/mini";
import { anyCase, oneOrMany, text } from "../util/yaml-shapes.ts";
import {
  CATEGORIES,
  CONFIDENCES,
  LAYOUTS,
  PROOFS,
  REPORTED_TOPICS,
  SIGNAL_FIELDS,
  type Signature,
  WEIGHTS,
} from "./types.ts";

const id = z.string().check(z.regex(/^[a-z0-9][a-z0-9-]{0,63}$/, "must be lower-case words joined by hyphens"));
const patterns = oneOrMany(text.check(z.maxLength(200)), 1, 64);

const release = z.string().check(z.regex(/^\d+(\.\d+)*$/, 'must be a version in quotes, as in "1.10"'));

const byTopic = z.optional(z.partialRecord(z.enum(REPORTED_TOPICS), text));

const signal = z.strictObject({
  id,
  field: anyCase(SIGNAL_FIELDS),
  match: patterns,
  except: z.optional(patterns),
  absent: z.optional(z.boolean()),
  weight: anyCase(WEIGHTS),
  proof: anyCase(PROOFS),
  reference: z.optional(text),
  says: z.optional(text),
});

const entry = {
  version: z.optional(z.literal(1)),
  id,
  name: text,
  about: text,
  references: z.record(z.string(), text),
  /** Stored files may have this key. It has no effect, since every built-in entry can be replaced. */
  replaceable: z.optional(z.boolean()),
};

const entryWithSignals = {
  ...entry,
  signals: z.array(signal).check(z.minLength(1), z.maxLength(100)),
  combinations: z.optional(
    z.array(z.strictObject({ all: oneOrMany(id, 1), confidence: anyCase(CONFIDENCES), says: z.optional(text) })),
  ),
};

export const signatureSchemas = {
  vmm: z.strictObject({
    kind: anyCase(["vmm"]),
    ...entryWithSignals,
    minimal: z.optional(z.boolean()),
    restoreInterrupt: z.optional(text),
    versions: z.optional(
      z.array(z.strictObject({ all: oneOrMany(id, 1), from: z.optional(release), to: z.optional(release) })),
    ),
  }),
  container: z.strictObject({
    kind: anyCase(["container"]),
    ...entryWithSignals,
    depth: z.optional(z.number()),
    yieldsTo: z.optional(oneOrMany(id)),
    ownKernel: z.optional(z.boolean()),
    opaque: z.optional(z.boolean()),
    ownInit: z.optional(z.boolean()),
  }),
  platform: z.strictObject({
    kind: anyCase(["platform"]),
    ...entryWithSignals,
    category: anyCase(CATEGORIES),
    date: z.string().check(z.regex(/^\d{4}-\d\d(-\d\d)?$/, "must be a month, as in 2026-09")),
    provider: z.optional(id),
    fleet: text,
    expect: oneOrMany(
      z.strictObject({
        when: z.optional(oneOrMany(id)),
        vmm: z.optional(id),
        containers: z.optional(oneOrMany(id)),
        layout: z.optional(anyCase(LAYOUTS)),
      }),
    ),
    operators: z.optional(patterns),
    credentials: z.optional(oneOrMany(z.string().check(z.regex(/^~?\/[\w./-]+$/, "must be a plain absolute path")))),
    author: z.optional(text),
    reported: byTopic,
    inBrief: byTopic,
  }),
  program: z.strictObject({
    kind: anyCase(["program"]),
    ...entry,
    role: anyCase(["harness", "executor", "bystander"]),
    process: patterns,
  }),
} satisfies Record<Signature["kind"], z.ZodMiniType<Signature>>;

export const signatureKind = z.looseObject({ kind: anyCase(["vmm", "container", "platform", "program"]) });
