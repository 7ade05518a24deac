import * as z from "zod/mini";
import { SEVERITIES } from "../analyze/types.ts";
import { CONFIDENCES, LAYOUTS } from "../catalogue/types.ts";
import { BIND_SCOPES, parseAddress } from "../formats/address.ts";
import { CAPABILITIES } from "../formats/capabilities.ts";
import { parseEndpoint } from "../formats/endpoint.ts";
import { parseSpan } from "../formats/systemd-analyze.ts";
import { listOf } from "../util/text.ts";
import { anyCase, oneOrMany, text } from "../util/yaml-shapes.ts";

function normalized<T>(normalize: (typed: string) => unknown, schema: z.ZodMiniType<T>): z.ZodMiniType<T> {
  return z.pipe(
    z.transform((value) => (typeof value === "string" ? normalize(value.trim()) : value)),
    schema,
  );
}

function matching(pattern: RegExp, message: string): z.ZodMiniType<string> {
  return z.string().check(z.regex(pattern, message));
}

/** `yes` or `off`, and `filter` as seccomp's mode. Anything else is returned as it is, for the schema to reject. */
function parseFlag(typed: string): boolean | string {
  if (/^(?:yes|on|true|filter)$/i.test(typed)) return true;
  return /^(?:no|off|false)$/i.test(typed) ? false : typed;
}

/** `1.5`, `800ms` or `2 min`. Anything else is returned as it is. */
function parseSeconds(typed: string): unknown {
  if (/^[\d.]+ ?(?:ms|s|min)$/i.test(typed)) return parseSpan(typed.toLowerCase().replace(" ", ""));
  return /^[\d.]+$/.test(typed) ? Number(typed) : typed;
}

function isBindPlace(place: string): boolean {
  return BIND_SCOPES.some((scope) => scope === place) || parseAddress(place) !== undefined;
}

const id = normalized((typed) => typed.toLowerCase(), text);
const capability = normalized(
  (typed) => `CAP_${typed.toUpperCase().replace(/^CAP_/, "")}`.replace(/^CAP_ALL$/, "ALL"),
  z.enum([...CAPABILITIES, "ALL"]),
);
const flag = normalized(parseFlag, z.boolean());
const seconds = normalized(parseSeconds, z.number().check(z.positive()));
const listener = normalized(
  (typed) => typed.replace(/^\w+:/, (protocol) => protocol.toLowerCase()),
  matching(
    /^(?:(?:tcp|udp|vsock):[\d*?]+|(?:tcp|udp):ephemeral|unix:\S+)$/,
    "must be written like tcp:8080, udp:ephemeral, vsock:2024 or unix:/run/x.sock",
  ),
);
const mountPoint = normalized((typed) => typed.replace(/(.)\/$/, "$1"), matching(/^\//, "must be an absolute path"));

/** YAML reads `1000` and `1.2` as numbers. */
const word = z.pipe(
  z.transform((value) => (typeof value === "number" ? String(value) : value)),
  text,
);
const bindPlace = normalized(
  (typed) => typed.toLowerCase(),
  z.string().check(z.refine(isBindPlace, `must be an address, or ${listOf(BIND_SCOPES, "or")}`)),
);
// A pattern would name no file, and so would always hold.
const ownPath = word.check(
  z.refine((path) => !/[*$]/.test(path), "must be one path, with no * or $ in it. Start with ~/ for the home"),
);
const host = text.check(z.refine((typed) => parseEndpoint(typed) && !typed.includes("*"), "must be HOST or HOST:PORT"));
const digest = (digits: number): z.ZodMiniType<string> =>
  normalized(
    (typed) => typed.toLowerCase().replace(/^sha256:/, ""),
    matching(new RegExp(`^[0-9a-f]{${digits}}$`), `must be ${digits} hex digits`),
  );
const operator = z.strictObject({
  name: word,
  version: z.optional(oneOrMany(word, 1)),
  sha256: z.optional(oneOrMany(digest(64), 1)),
  code: z.optional(oneOrMany(digest(64), 1)),
  sample: z.optional(oneOrMany(digest(16), 1)),
});
const waiver = z.strictObject({
  finding: z.optional(id),
  change: z.optional(id),
  subject: z.optional(oneOrMany(word, 1)),
  severity: z.optional(anyCase(SEVERITIES)),
  reason: z.string().check(z.trim(), z.minLength(1)),
  owner: z.optional(word),
  ticket: z.optional(word),
  expires: z.optional(z.iso.date("must be a date, like 2027-03-31")),
});

const expectations = z.strictObject({
  vmm: z.optional(id),
  layout: z.optional(anyCase(LAYOUTS)),
  containers: z.optional(oneOrMany(id)),
  platform: z.optional(oneOrMany(id, 1)),
  confidence: z.optional(anyCase(CONFIDENCES)),
  kernel: z.optional(oneOrMany(word, 1)),
  user: z.optional(oneOrMany(word, 1)),
  operators: z.optional(oneOrMany(operator, 1)),
  readOnlyMounts: z.optional(oneOrMany(mountPoint, 1)),
  unreadable: z.optional(oneOrMany(ownPath, 1)),
  unwritable: z.optional(oneOrMany(ownPath, 1)),
  droppedCapabilities: z.optional(oneOrMany(capability, 1)),
  seccomp: z.optional(flag),
  noNewPrivs: z.optional(flag),
  listeners: z.optional(oneOrMany(listener)),
  bindAddresses: z.optional(oneOrMany(z.strictObject({ listener, on: oneOrMany(bindPlace, 1) }), 1)),
  egress: z.optional(oneOrMany(anyCase(["open", "443-only", "proxy-only", "proxy-filtered", "closed"]), 1)),
  blocked: z.optional(oneOrMany(host, 1)),
  tlsIssuer: z.optional(text.check(z.maxLength(200))),
  bootSeconds: z.optional(seconds),
  maxSeverity: z.optional(anyCase(["none", ...SEVERITIES])),
});

export const policySchema = z.strictObject({
  version: z.optional(z.literal([1, 2])),
  expect: z._default(expectations, {}),
  mayListen: z.optional(oneOrMany(listener)),
  mayBeUnchecked: z.optional(oneOrMany(id)),
  waivers: z.optional(oneOrMany(waiver)),
});

export type Policy = z.infer<typeof policySchema>;
export type Expectations = Policy["expect"];
export type Expected<Key extends keyof Expectations> = NonNullable<Expectations[Key]>;
export type Waiver = NonNullable<Policy["waivers"]>[number];
