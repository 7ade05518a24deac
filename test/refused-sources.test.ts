import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { analyzeCapture } from "../src/analyze/analyze.ts";
import { FINDING_IDS } from "../src/analyze/findings.ts";
import { roleProcesses } from "../src/analyze/roles.ts";
import { SEVERITIES } from "../src/analyze/types.ts";
import { bootSeconds, checkBox } from "../src/audit/check.ts";
import { diffBoxes } from "../src/audit/diff.ts";
import { policySchema } from "../src/audit/policy-schema.ts";
import { SOURCE_IDS } from "../src/catalogue/probes.ts";
import { CONFIDENCES, LAYOUTS } from "../src/catalogue/types.ts";
import { CAPABILITIES } from "../src/formats/capabilities.ts";
import { listenerNames } from "../src/sources/sockets.ts";
import { CATALOGUE, captureOf, FIXTURES } from "./support/fixtures.ts";

// FUZZ_RUNS=2000 FUZZ_SEED=2 npx vitest run refused-sources  tries more sets of sources.
const SEED = Number(process.env.FUZZ_SEED ?? 1);
const SETS_PER_FIXTURE = Number(process.env.FUZZ_RUNS ?? 40);
const REFUSALS = ["denied", "masked", "timeout", "truncated"];

const idsOf = (entries) => entries.map(({ id }) => id);

/** Each source alone, in each way, and then sets of them. */
function refusalsOf(capture) {
  const held = Object.keys(capture.sources);
  const sets = fc.tuple(fc.subarray(held), fc.constantFrom(...REFUSALS));
  return [
    ...held.flatMap((id) => REFUSALS.map((status) => [[id], status])),
    ...SOURCE_IDS.filter((id) => !held.includes(id)).map((id) => [[id], "denied"]),
    ...fc.sample(sets, { seed: SEED, numRuns: SETS_PER_FIXTURE }),
  ];
}

/** A cut keeps the first half, less any claim that it is the half that matters. */
function refusedAs(status, { lines = [] } = {}) {
  if (status !== "truncated") return { status };
  return { status, lines: lines.slice(0, lines.length >> 1).map((line) => line.replace(" near=all", " near=some")) };
}

function firmNames({ stack, layout }) {
  return idsOf(
    [stack.vmm, ...stack.containers, ...stack.platforms, layout.claim].filter(({ confidence }) => confidence !== "low"),
  );
}

/** What is true of the box: its names, and the vaguer ones that they imply. */
function trueNames(analysis) {
  const { stack, layout, facts } = analysis;
  const isVm = !["none", "unknown"].includes(stack.vmm.id);
  const isMinimal = stack.vmmEntry?.minimal || facts.machine.virtio.some(({ transport }) => transport === "mmio");
  const named = idsOf(stack.containers);
  const givesWay = CATALOGUE.containers.filter(({ yieldsTo = [] }) => yieldsTo.some((id) => named.includes(id)));
  return [...firmNames(analysis), layout.claim.id, isVm && "other", isMinimal && "microvm", ...idsOf(givesWay)];
}

/** Expectations of every kind, made so that some come as near to holding as they can. */
function expectationsFor(analysis) {
  const { facts, stack } = analysis;
  const each = (key, values) => values.map((value) => ({ [key]: value }));
  const lessOne = (items) => items.map((_, i) => items.toSpliced(i, 1));
  const containers = idsOf(stack.containers);
  const listeners = [
    listenerNames(facts.sockets),
    listenerNames(facts.sockets.filter(({ protocol }) => protocol !== "unix")),
  ];
  const operators = roleProcesses(analysis.roles).map(({ label }) => label);
  const seconds = bootSeconds(analysis) ?? 1;
  return [
    ...each("vmm", [...idsOf(CATALOGUE.vmms), "unknown"]),
    ...each("layout", LAYOUTS),
    ...each("containers", [[], ...lessOne(containers), ...idsOf(CATALOGUE.containers).map((id) => [id])]),
    ...each(
      "platform",
      idsOf(CATALOGUE.platforms).map((id) => [id]),
    ),
    ...CONFIDENCES.flatMap((confidence) => [
      { confidence },
      { confidence, vmm: stack.vmm.id },
      { confidence, layout: analysis.layout.claim.id },
      { confidence, containers },
      ...each(
        "platform",
        idsOf(stack.platforms).map((id) => [id]),
      ).map((platform) => ({ confidence, ...platform })),
    ]),
    ...each("kernel", [["*"], ["0.*"]]),
    ...each("user", [["root"], ["non-root"], ["somebody-else"]]),
    ...each("operators", [
      [{ name: "not-running" }],
      ...operators.flatMap((name) => [[{ name, version: ["0.0.0"] }], [{ name, sample: ["0".repeat(16)] }]]),
    ]),
    ...each(
      "readOnlyMounts",
      facts.mounts.map(({ at }) => [at]),
    ),
    ...["unreadable", "unwritable"].flatMap((key) =>
      each(
        key,
        facts.access.namedPaths.map(({ given }) => [given]),
      ),
    ),
    ...each("blocked", [["example.com"]]),
    ...each("droppedCapabilities", [CAPABILITIES.slice(0, 1), CAPABILITIES.slice(-1)]),
    ...each("seccomp", [true, false]),
    ...each("noNewPrivs", [true, false]),
    ...each("listeners", [[], ["vsock:*"], ["tcp:*"], ...listeners, ...listeners.flatMap(lessOne)]),
    ...each(
      "bindAddresses",
      ["tcp:*", "udp:*"].flatMap((listener) => ["loopback", "192.0.2.99"].map((place) => [{ listener, on: [place] }])),
    ),
    ...each("egress", [["open"], ["443-only"], ["proxy-only"], ["proxy-filtered"], ["closed"]]),
    ...each("tlsIssuer", ["*", "Nobody"]),
    ...each("bootSeconds", [seconds - 0.001, seconds]),
    ...each("maxSeverity", SEVERITIES),
  ];
}

/** Each finding in turn is the only one that is not waived, so that no other can cover for it. */
function policiesFor(analysis) {
  const all = idsOf([...analysis.findings.raised, ...analysis.findings.unchecked]);
  const alone = all.flatMap((id) => {
    const waivers = FINDING_IDS.filter((other) => other !== id).map((finding) => ({
      finding,
      reason: "Another test's",
    }));
    return SEVERITIES.map((maxSeverity) => ({ expect: { maxSeverity }, waivers }));
  });
  return [...expectationsFor(analysis).map((expect) => ({ expect })), ...alone];
}

const HONEST_FIXTURES = FIXTURES.filter(({ forges }) => !forges);

it("tries every key of a policy with a value that some fixture violates", () => {
  const violated = HONEST_FIXTURES.flatMap((fixture) => {
    const analysis = analyzeCapture(captureOf(fixture), CATALOGUE);
    return policiesFor(analysis)
      .flatMap((policy) => checkBox(analysis, policy).results)
      .filter(({ status }) => status === "violated")
      .map(({ expectation }) => expectation);
  });
  expect(new Set(violated)).toEqual(new Set(Object.keys(policySchema.shape.expect.def.innerType.shape)));
});

describe.each(HONEST_FIXTURES)("refusing sources of $name", (fixture) => {
  it("brings no wrong name, lets no failing check pass, and shows in diff", () => {
    const capture = captureOf(fixture);
    const intact = analyzeCapture(capture, CATALOGUE);
    const truth = trueNames(intact);
    const failing = policiesFor(intact).filter((policy) => checkBox(intact, policy).status !== "holds");
    expect(failing.length).toBeGreaterThan(50);

    const faults = refusalsOf(capture).flatMap(([ids, status]) => {
      const sources = {
        ...capture.sources,
        ...Object.fromEntries(ids.map((id) => [id, refusedAs(status, capture.sources[id])])),
      };
      const refused = analyzeCapture({ ...capture, sources }, CATALOGUE);
      const wasSeen = ids.some((id) => ["ok", "absent"].includes(capture.sources[id]?.status));
      const unwaived = ({ waivers }) =>
        waivers && FINDING_IDS.filter((id) => !waivers.some(({ finding }) => finding === id));
      return [
        ...firmNames(refused)
          .filter((id) => !truth.includes(id))
          .map((id) => `names ${id}`),
        ...failing
          .filter((policy) => checkBox(refused, policy).status === "holds")
          .map((policy) => `passes ${JSON.stringify(policy.expect)} ${unwaived(policy) ?? ""}`),
        ...(wasSeen && !diffBoxes(intact, refused).changes.length ? ["diff sees no change"] : []),
      ].map((fault) => `${fault} with ${ids} ${status}`);
    });
    expect(faults.slice(0, 5)).toEqual([]);
  });
});
