import * as z from "zod/mini";

// Schemas for YAML that people write. They accept any letter case, and a single item in place of a list.

export const text = z.string().check(z.minLength(1));

export function anyCase<const T extends readonly [string, ...string[]]>(values: T): z.ZodMiniType<T[number]> {
  return z.pipe(
    z.transform((value) => (typeof value === "string" ? value.trim().toLowerCase() : value)),
    z.enum(values),
  );
}

export function oneOrMany<T>(item: z.ZodMiniType<T>, minItems = 0, maxItems = 1000): z.ZodMiniType<T[]> {
  return z.pipe(
    z.transform((value): unknown => (value === undefined || Array.isArray(value) ? value : [value])),
    z.array(item).check(z.minLength(minItems), z.maxLength(maxItems)),
  );
}
