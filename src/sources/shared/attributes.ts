import { type AttributeSpec, probes } from "../../catalogue/probes.ts";
import { redactText } from "../../redact/text.ts";
import { redactPath } from "../../redact/values.ts";
import { digest } from "../../util/digest.ts";

const REDACTORS: Record<AttributeSpec["store"], (value: string) => string> = {
  text: redactText,
  path: redactPath,
  digest,
  // CRYPT-LUKS2-1b2c...-name keeps the prefix that names its type. The rest identifies the disk, so it is hashed.
  "mapper-uuid": (value) => `${/^(?:CRYPT-[A-Z0-9]+|LVM|mpath)-/.exec(value)?.[0] ?? ""}${digest(value)}`,
  "parent-name": (value) => value.split("/").at(-2) ?? "",
};

/** Redacts the value of a sysfs attribute, as the `store` key in probes/sources.yaml says. */
export function storedAttribute(store: AttributeSpec["store"], raw: string): string {
  const value = raw.replaceAll("\0", " ").trim().slice(0, probes.collection.limits.attributeLength);
  return value && REDACTORS[store](value);
}
