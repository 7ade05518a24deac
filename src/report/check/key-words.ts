import type { Expectations } from "../../audit/policy-schema.ts";
import type { Unchecked } from "../../audit/unchecked.ts";
import { listOf, someOf } from "../../util/text.ts";

const SAME_BOX = "Check that this is the box that the policy is for, and change the policy if it is.";

/** What to do when a key of a policy is violated. A finding has a remedy of its own. */
export const KEY_REMEDIES: Record<Exclude<keyof Expectations, "maxSeverity">, string> = {
  vmm: SAME_BOX,
  layout: "Run `guestscope report --full` on the capture, which shows what decided the layout.",
  containers: SAME_BOX,
  platform: SAME_BOX,
  confidence: "Run `guestscope report --full` on the capture, which shows the evidence that is missing.",
  kernel: "Boot the expected kernel, or add this release to the policy.",
  user: "Start the tenant as the expected user.",
  operators: "Put the expected build back, or add the new one to the policy.",
  readOnlyMounts: "Mount it read-only, with nothing writable inside it.",
  unreadable: "Hide it from the sandbox, or close it to the tenant.",
  unwritable: "Mount it read-only, or close it and the folders above it to the tenant.",
  droppedCapabilities: "Drop it from the bounding set before the tenant starts.",
  seccomp: "Start the tenant with the expected seccomp mode.",
  noNewPrivs: "Set NoNewPrivs as expected before the tenant starts.",
  listeners: "Start or stop the listener, or add it to the policy.",
  bindAddresses: "Bind it to the expected address.",
  egress: "Mend the firewall or the proxy.",
  blocked: "Refuse the host in the firewall and in the proxy.",
  tlsIssuer: "Send this host's traffic through the gateway.",
  bootSeconds: "Find what slows the boot with `guestscope report --full`, or allow more time.",
};

export const UNSEEN_REMEDY = "Collect more: a scan inside the box sees the most.";

const UNCHECKED_WORDS: Record<Unchecked["what"], (names: string[]) => string> = {
  reach: () => "file modes, mount flags, kernel settings, routes, accounts and limits, which --baseline compares",
  findings: () => "findings, since the policy has no maxSeverity",
  "lesser-findings": (ids) => `findings that maxSeverity allows: ${listOf(ids)}`,
  "unsought-findings": (ids) => `findings that could not be looked for, as mayBeUnchecked allows: ${listOf(ids)}`,
  contents: () => "what is in a file, and the rules of a firewall, a seccomp filter or a security profile",
  secrets: () => "secrets in files that were readable already, which --inspect-credentials looks for",
  egress: () => "where traffic really gets to, which --egress tries",
  skipped: (paths) => `mounts that may hang: ${someOf(paths)}`,
  hidden: (paths) => `folders that can be entered but not listed: ${someOf(paths)}`,
  untried: (paths) => `what Landlock allows where it cannot be tried harmlessly: ${someOf(paths)}`,
  sources: (ids) => `sources that were not read whole: ${listOf(ids)}`,
};

export function describeUnchecked({ what, names = [] }: Unchecked): string {
  return UNCHECKED_WORDS[what](names);
}
