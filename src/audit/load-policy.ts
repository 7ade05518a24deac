import { FINDING_IDS } from "../analyze/findings.ts";
import type { Catalogue } from "../catalogue/types.ts";
import { readYamlDocuments, type YamlDocument } from "../util/yaml-file.ts";
import { type Policy, policySchema } from "./policy-schema.ts";
import { GATED_ASPECTS } from "./reach/directions.ts";

const WAIVABLE_CHANGES = [...GATED_ASPECTS, "source"].map((name) => name.toLowerCase());

/** In version 1, which is also a policy with no `version`, a list of listeners that names no UDP port allows any. */
function upgrade(policy: Policy): Policy {
  const { version, expect, mayListen = [] } = policy;
  const namesUdp = [...(expect.listeners ?? []), ...mayListen].some((name) => name.startsWith("udp:"));
  return { ...policy, version: 2, mayListen: version === 2 || namesUdp ? mayListen : [...mayListen, "udp:*"] };
}

/** For a check against a baseline alone. */
export const NO_POLICY: Policy = { version: 2, expect: {} };

/** Parses and validates a policy. An unknown id or a policy with nothing in it is an error, since it could pass unnoticed. */
export function loadPolicy(text: string, file: string, catalogue: Catalogue): Policy {
  const [document, second] = readYamlDocuments(text, file) as [YamlDocument, YamlDocument?];
  second?.fail([], "a policy is one YAML document, and a second starts here");
  const policy = document.parse(policySchema);
  const { expect, waivers = [] } = policy;
  const ids = (entries: readonly { id: string }[]): string[] => entries.map(({ id }) => id);
  if (!Object.keys(expect).length && !waivers.length) document.fail(["expect"], "it expects nothing");
  document.expectAmong("vmm", [...ids(catalogue.vmms), "unknown"], ["expect", "vmm"], expect.vmm);
  document.expectAmong("container", ids(catalogue.containers), ["expect", "containers"], expect.containers);
  document.expectAmong("platform", ids(catalogue.platforms), ["expect", "platform"], expect.platform);
  document.expectAmong("finding", FINDING_IDS, ["mayBeUnchecked"], policy.mayBeUnchecked);
  if (policy.mayListen && !expect.listeners) document.fail(["mayListen"], "it has no effect without expect.listeners");
  waivers.forEach(({ finding, change, subject }, i) => {
    if (finding && change) document.fail(["waivers", i, "change"], "a waiver is for a finding or a change, not both");
    if (!finding && !change && !subject) document.fail(["waivers", i], "it needs a finding, a change or a subject");
    document.expectAmong("kind of change", WAIVABLE_CHANGES, ["waivers", i, "change"], change);
    document.expectAmong("finding", FINDING_IDS, ["waivers", i, "finding"], finding);
  });
  return upgrade(policy);
}
