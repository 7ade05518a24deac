import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { guestscope, tree } from "./cli.ts";

export const POLICY = `expect:
  vmm: xen
  confidence: high
  layout: sealed-operator
  readOnlyMounts:
    - /opt/claude-code
    - "/opt/[a](b){0}"
  tlsIssuer: "*"
  maxSeverity: info
waivers:
  - finding: credential-readable
    reason: It is minted for each boot.
`;

const captured = (name) => readFileSync(`fixtures/captured/${name}.json`);

/** A repository with a policy, and a fleet that gives every kind of result. */
export function repository(files = {}) {
  return tree({
    "policies/my box.yaml": POLICY,
    "fleet/a.json": captured("claude-code"),
    "fleet/b.json": captured("resident"),
    "fleet/c.json": captured("gvisor"),
    "fleet/d.txt": "Dear all,",
    ...files,
  });
}

export function checkIn(cwd, format, inputs = ["fleet"], policy = "policies/my box.yaml") {
  return guestscope(["check", ...inputs, "--policy", policy, "--format", format], { cwd });
}

export const expectUnique = (items) => expect([...new Set(items)]).toEqual(items);
