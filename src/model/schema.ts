import * as z from "zod/mini";
import { LIMITS } from "../util/limits.ts";
import { type Capture, ORIGINS, type Source, STATUSES } from "./capture.ts";

const sourceSchema = z.strictObject({
  status: z.enum(STATUSES),
  lines: z.optional(
    z.array(z.string().check(z.maxLength(LIMITS.sourceLineLength))).check(z.maxLength(LIMITS.sourceLines)),
  ),
  partial: z.optional(z.boolean()),
  note: z.optional(z.string().check(z.maxLength(LIMITS.sourceLineLength))),
}) satisfies z.ZodMiniType<Source>;

export const captureSchema = z.strictObject({
  format: z.literal("guestscope-capture"),
  version: z.literal(1),
  origin: z.enum(ORIGINS),
  collectedAt: z.optional(z.string().check(z.maxLength(40))),
  notes: z.optional(z.array(z.string().check(z.maxLength(LIMITS.sourceLineLength))).check(z.maxLength(100))),
  unreadLines: z.optional(z.array(z.tuple([z.int(), z.int()]))),
  sources: z.record(z.string(), sourceSchema),
}) satisfies z.ZodMiniType<Capture>;
