import * as z from "zod/mini";
import { LIMITS } from "../util/limits.ts";
import { type Capture, ORIGINS, type Source, STATUSES } from "./capture.ts";

function sourceSchema(maxLines: number): z.ZodMiniType<Source> {
  return z.strictObject({
    status: z.enum(STATUSES),
    lines: z.optional(z.array(z.string().check(z.maxLength(LIMITS.sourceLineLength))).check(z.maxLength(maxLines))),
    partial: z.optional(z.boolean()),
    note: z.optional(z.string().check(z.maxLength(LIMITS.sourceLineLength))),
  });
}

export const captureSchema = z.strictObject({
  format: z.literal("guestscope-capture"),
  version: z.literal(1),
  origin: z.enum(ORIGINS),
  collectedAt: z.optional(z.string().check(z.maxLength(40))),
  notes: z.optional(z.array(z.string().check(z.maxLength(LIMITS.sourceLineLength))).check(z.maxLength(100))),
  unreadLines: z.optional(z.array(z.tuple([z.int(), z.int()]))),
  sources: z.catchall(
    z.object({ "reach-files": z.exactOptional(sourceSchema(LIMITS.reachLines)) }),
    sourceSchema(LIMITS.sourceLines),
  ),
}) satisfies z.ZodMiniType<Capture>;
