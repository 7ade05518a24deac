import { beforeAll, describe, expect, it } from "vitest";
import { record } from "../lab/observation.ts";
import { expectVerdict, FIXTURES, fixture } from "../support/fixtures.ts";
import { bootAgents } from "./box.ts";

/** So that each guest ends well within its time. */
const BOXES_PER_GUEST = 11;

const boxes = FIXTURES.flatMap(({ name }) => /^software-(.+)/.exec(name)?.[1] ?? []);
const groups = boxes.flatMap((_, i) => (i % BOXES_PER_GUEST ? [] : [boxes.slice(i, i + BOXES_PER_GUEST)]));

describe.each(groups.map((group) => [group[0], group]))("the guest that starts with %s", (first, group) => {
  let guest;
  beforeAll(async () => {
    guest = await bootAgents("software", "s6", { boxes: group.join(" ") }, `software-${first}`);
  });

  it.each(group)("%s: gets its verdicts and its roles, with no search cut short", (box) => {
    record(guest, `${box}.capture.json`, `software-${box}`);
    const report = guest.json(`${box}.report.json`);
    expectVerdict(report, fixture(`software-${box}`).expect);
    expect(report.facts.processes.list.map(({ program }) => program?.status)).not.toContain("timeout");
  });
});
