import { describe, expect, it, vi } from "vitest";
import { Files } from "../../src/collect/files.ts";
import { ReadContext } from "../../src/collect/read-context.ts";
import { TENANT } from "../support/fake-box.ts";
import { fakeFileSystem } from "../support/fake-file-system.ts";

const ENTRIES = { "/open": "some text", "/closed": { mode: 0o600 } };

/** The contexts of two sources in one scan, each with what was recorded for it, apart from ok. Every command hangs. */
function twoSources() {
  const files = new Files({ fileSystem: fakeFileSystem(ENTRIES, { uid: TENANT }) });
  const access = { files, live: { run: async () => ({ status: "timeout" }), environment: {}, uid: TENANT } };
  const sharedResults = new Map();
  return [[], []].map((statuses) => ({
    statuses,
    context: new ReadContext(access, {}, ({ status }) => status === "ok" || statuses.push(status), sharedResults),
  }));
}

/** Makes one read that ends in each of ok, absent, denied, truncated and timeout. */
async function readEverything(context) {
  const [text] = ["/open", "/missing", "/closed"].map((path) => context.files.read(path).value);
  context.files.read("/open", 4);
  await context.run(["tool"]);
  return text;
}
const FAILURES = ["denied", "truncated", "timeout"];

it("records how each read and command failed, for its own source alone", async () => {
  const [first, second] = twoSources();
  await readEverything(first.context);
  expect([first.statuses, second.statuses]).toEqual([["absent", ...FAILURES], []]);
});

describe("a shared read", () => {
  it("is done once, and its failures reach a source that asks later", async () => {
    const read = vi.fn(readEverything);
    for (const { context, statuses } of twoSources())
      expect([await context.shared(read), statuses]).toEqual(["some text", FAILURES]);
    expect(read).toHaveBeenCalledOnce();
  });

  it("gives its failures to a source that asks while it is still under way", async () => {
    const sources = twoSources();
    await Promise.all(sources.map(({ context }) => context.shared(readEverything)));
    expect(sources.map(({ statuses }) => statuses)).toEqual([FAILURES, FAILURES]);
  });

  it("passes on the failures of another shared read that it asks for", async () => {
    const outer = (context) => context.shared(readEverything);
    const sources = twoSources();
    for (const { context } of sources) await context.shared(outer);
    expect(sources.map(({ statuses }) => statuses)).toEqual([FAILURES, FAILURES]);
  });

  it("keeps a failure for the second source even if the first ignores it", async () => {
    const [first, second] = twoSources();
    await first.context.ignoring("any", "this is a test").shared(readEverything);
    await second.context.shared(readEverything);
    expect([first.statuses, second.statuses]).toEqual([[], FAILURES]);
  });
});

describe("ignoring", () => {
  it.each([
    ["denied", ["absent", "truncated", "timeout"]],
    ["timeout", ["absent", "denied", "truncated"]],
    ["any", []],
  ])("%s leaves %j on record", async (status, recorded) => {
    const [{ context, statuses }] = twoSources();
    await readEverything(context.ignoring(status, "this is a test"));
    expect(statuses).toEqual(recorded);
  });

  it("still tells the reader of the refusal, and does not change the context that it came from", () => {
    const [{ context, statuses }] = twoSources();
    expect(context.ignoring("denied", "this is a test").files.read("/closed").status).toBe("denied");
    context.files.read("/closed");
    expect(statuses).toEqual(["denied"]);
  });
});
