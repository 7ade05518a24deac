import { probes } from "../../catalogue/generated/probes.ts";
import type { AttributeSpec } from "../../catalogue/probes-schema.ts";
import { redactText } from "../../redact/text.ts";
import { redactPath } from "../../redact/values.ts";
import { digest } from "../../util/digest.ts";

const STORED_AS: Record<AttributeSpec["store"], (value: string) => string> = {
  text: redactText,
  path: redactPath,
  digest,
  "mapper-uuid": (value) => `${/^(?:CRYPT-[A-Z0-9]+|LVM|mpath)-/.exec(value)?.[0] ?? ""}${digest(value)}`,
  "parent-name": (value) => value.split("/").at(-2) ?? "",
};

export function storedAttribute(store: AttributeSpec["store"], raw: string): string {
  const value = raw.replaceAll("\0", " ").trim().slice(0, probes.collection.limits.attributeLength);
  return value && STORED_AS[store](value);
}
