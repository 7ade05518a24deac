import { probes } from "../catalogue/probes.ts";
import { type Confidence, LAYOUTS, type LayoutId } from "../catalogue/types.ts";
import { compact, unique } from "../util/text.ts";
import { atMost, catalogued, inferred, observed } from "./evidence.ts";
import type { Reason } from "./reasons.ts";
import type { Roles } from "./roles.ts";
import { type AnalysisInput, judgeTraits } from "./traits.ts";
import { type Evidence, type LayoutClaim, TRAIT_IDS, type TraitId, type Traits, type YesNo } from "./types.ts";

type Answers = Record<TraitId, YesNo>;

export interface Layout {
  claim: LayoutClaim<Reason>;
  notes: Reason[];
  /** A source was refused that could have given another layout. */
  isInDoubt: boolean;
}

const BASIC_TRAITS: TraitId[] = ["isolated", "controlAgent", "harnessInside"];
const SEALED_OPERATOR_TRAITS: TraitId[] = ["harnessInside", "platformStarted", "controlAgent", "sealed", "gateway"];

/** The first row whose traits all hold gives the layout. */
const DECISION_TABLE: [LayoutId, Partial<Answers>][] = [
  ["local-wrapper", { wrapper: "yes" }],
  ["no-sandbox", { isolated: "no" }],
  ["sealed-operator", Object.fromEntries(SEALED_OPERATOR_TRAITS.map((id) => [id, "yes"]))],
  ["resident-harness", { harnessInside: "yes" }],
  ["rented-surface", { controlAgent: "yes", harnessInside: "no" }],
  ["plain-compute", { controlAgent: "no", harnessInside: "no" }],
];

function decide(answers: Answers): [LayoutId, Partial<Answers>] {
  const holds = (needs: Partial<Answers>): boolean => TRAIT_IDS.every((id) => !needs[id] || needs[id] === answers[id]);
  return DECISION_TABLE.find(([, needs]) => holds(needs)) ?? ["undetermined", {}];
}

/** Whether some choice of yes or no for the unknown traits gives this layout. */
function isPossible(layout: LayoutId, answers: Answers): boolean {
  const open = TRAIT_IDS.find((id) => answers[id] === "unknown");
  if (!open) return decide(answers)[0] === layout;
  return (["yes", "no"] as const).some((value) => isPossible(layout, { ...answers, [open]: value }));
}

function answersOf(traits: Traits<Reason>): Answers {
  const answers = {} as Answers;
  for (const id of TRAIT_IDS) answers[id] = traits[id].value;
  return answers;
}

/** Whether the traits leave this layout possible. */
export function couldBe(layout: LayoutId, traits: Traits<Reason>): boolean {
  return isPossible(layout, answersOf(traits));
}

function confidenceOf(
  id: LayoutId,
  traits: Traits<Reason>,
  { harnesses }: Roles,
  doubts: readonly Evidence<Reason>[],
): Confidence {
  const isKnownHarness = harnesses.some(({ isKnown }) => isKnown);
  const isSurelyNotSealed = SEALED_OPERATOR_TRAITS.some((trait) => traits[trait].value === "no");
  const byLayout: Partial<Record<LayoutId, Confidence>> = {
    "local-wrapper": "high",
    "sealed-operator": isKnownHarness ? "high" : "medium",
    "resident-harness": isKnownHarness && isSurelyNotSealed ? "high" : "medium",
    "rented-surface": doubts.length ? "low" : "medium",
    "no-sandbox": "medium",
  };
  return byLayout[id] ?? "low";
}

/** Why a harness might be here although none was found. */
function signsOfHiddenHarness(traits: Traits<Reason>, { facts, coverage }: AnalysisInput): Evidence<Reason>[] {
  const variable = facts.environment.find(
    ({ name, value }) => value !== "" && probes.inference.modelVariables.includes(name),
  );
  return compact([
    traits.fullView.value !== "yes" && inferred({ code: "harness-out-of-sight" }),
    variable && observed({ code: "model-variable" }, "environment", variable.name),
    coverage.isRefused("environment") && inferred({ code: "layout-in-doubt", sources: ["environment"] }),
  ]);
}

/** Evidence of the traits that kept the layout from being decided, or a resident harness from being sealed. */
function shortfalls(id: LayoutId, traits: Traits<Reason>): Evidence<Reason>[] {
  const lacking: Partial<Record<LayoutId, TraitId[]>> = {
    undetermined: BASIC_TRAITS.filter((trait) => traits[trait].value === "unknown"),
    "resident-harness": SEALED_OPERATOR_TRAITS.filter((trait) => traits[trait].value !== "yes"),
  };
  return (lacking[id] ?? []).flatMap((trait) => {
    const { value, evidence } = traits[trait];
    return evidence.map(
      (item): Evidence<Reason> => ({ ...item, says: { code: "shortfall", trait, value, because: item.says } }),
    );
  });
}

function observedLayout(input: AnalysisInput): Layout {
  const { coverage, roles, stack } = input;
  const traits = judgeTraits(input);
  const answers = answersOf(traits);
  const [id, needs] = decide(answers);
  const deciding = TRAIT_IDS.filter((trait) => needs[trait]);
  const mayBeBare = answers.isolated === "unknown";
  const refused = unique([...coverage.refusedFor("layout"), ...(mayBeBare ? coverage.refusedFor("hardware") : [])]);
  const isInDoubt = refused.length > 0 && LAYOUTS.some((other) => other !== id && isPossible(other, answers));
  const against = id === "rented-surface" ? signsOfHiddenHarness(traits, input) : [];
  const doubt = inferred({ code: "layout-in-doubt", sources: refused });
  const ceiling = mayBeBare && id !== "local-wrapper" ? "medium" : "high";
  const claim: LayoutClaim<Reason> = {
    id,
    name: id,
    confidence: isInDoubt ? "low" : atMost(confidenceOf(id, traits, roles, against), ceiling),
    basis: "inferred",
    evidence: [...deciding.flatMap((trait) => traits[trait].evidence), ...shortfalls(id, traits)],
    against: isInDoubt && id !== "undetermined" ? [...against, doubt] : against,
    unseen: coverage.unseenAmong(refused),
    traits,
    expected: stack.expected.layout?.value,
  };
  return { claim, notes: [], isInDoubt };
}

/** The layout that the traits give. The catalogue's is used only if they cannot decide and no source was refused. */
export function judgeLayout(input: AnalysisInput): Layout {
  const layout = observedLayout(input);
  const { claim, isInDoubt } = layout;
  const expected = input.stack.expected.layout;
  if (!expected || expected.value === claim.id) return layout;

  const { value: id, platform } = expected;
  if (platform.category === "compute") return { ...layout, notes: [{ code: "general-compute", platform }] };
  const isOverruled = !couldBe(id, claim.traits);
  const reason: Reason = { code: "catalogue-layout", platform, layout: id, isOverruled };
  if (isOverruled) return { ...layout, notes: [reason] };
  if (isInDoubt) return layout;
  const seen = SEALED_OPERATOR_TRAITS.flatMap((trait) =>
    claim.traits[trait].value === "yes" ? claim.traits[trait].evidence : [],
  );
  const evidence = [catalogued(reason), ...seen];
  return {
    ...layout,
    claim: { ...claim, id, name: id, confidence: "medium", basis: "catalogue", evidence, against: [] },
  };
}
