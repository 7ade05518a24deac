import { expect, it } from "vitest";
import { analyze, readCapture } from "../../src/api.ts";
import { SERVICE_BOX, scanFakeBox } from "./fake-box.ts";
import { reportOn } from "./fixtures.ts";
import { savedTree } from "./trees.ts";

/** The sound box in memory, with some files added or replaced. `options` are those of `scanFakeBox`. */
export const boxWith = (files, options) => async () =>
  analyze(await scanFakeBox({ ...SERVICE_BOX, ...files }, options));

/** The name of a fixture whose tenant is in a container, on a kernel that others may use. */
export const ON_SHARED_KERNEL = "pitfall-14-docker-without-a-name";

/** A fixture, with some of its sources replaced. */
export const fixtureWith = (name, changes) => () => reportOn(name, changes);

/** Each row is a description, a box from `boxWith` or `fixtureWith`, the finding's severity and its subjects. */
export function itRaises(id, rows) {
  it.each(rows)(`${id} is raised for %s`, async (_description, box, severity, subjects) => {
    const { findings } = await box();
    expect(findings.find((finding) => finding.id === id)).toMatchObject({ severity, subjects });
  });
}

/** Each row is a description and a box, in which the finding is neither raised nor left unchecked. */
export function itRulesOut(id, rows) {
  it.each(rows)(`${id} is ruled out for %s`, async (_description, box) => {
    const { findings, uncheckedFindings } = await box();
    expect([...findings, ...uncheckedFindings].filter((finding) => finding.id === id)).toEqual([]);
  });
}

/** Whether a scan of a tree of these files sees enough to decide the finding. */
export const isRuledOut = (id, files) =>
  !analyze(readCapture(savedTree(files))).uncheckedFindings.some((finding) => finding.id === id);
