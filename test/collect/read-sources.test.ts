import { describe, expect, it, vi } from "vitest";
import { SPECS } from "../../src/catalogue/probes.ts";
import { Files } from "../../src/collect/files.ts";
import { readSources } from "../../src/collect/read-sources.ts";
import { COLLECTED_IDS } from "../../src/collect/readers/index.ts";
import { withClosedPaths } from "../support/cli.ts";
import { rowOf } from "../support/fixtures.ts";
import { fullBox, PLAN } from "../support/live-reads.ts";

describe("a closed folder", () => {
  const box = {
    "memory/.git/": "",
    "memory/a.md": "a note",
    "usr/local/share/ca-certificates/gateway.crt": "",
    "run/.containerenv": "",
    "proc/cmdline": "quiet\n",
  };
  const reportWith = (...closed) => withClosedPaths(box, closed, ["--format", "json"]).json();

  it("makes a vault denied, and the report does not say that there is none", () => {
    expect(reportWith().sources.vault.status).toBe("ok");
    const report = reportWith("memory");
    expect(report.sources.vault.status).toBe("denied");
    expect(rowOf(report, "memory")).toMatchObject({
      basis: "unobservable",
      text: expect.stringMatching(/\/memory could not be read/),
    });
  });

  it("makes the markers in it unseen, and is named", () => {
    const { sources } = reportWith("run");
    expect(sources.markers).toMatchObject({ status: "ok", partial: true, lines: ["/memory/.git"] });
    expect(sources["refused-paths"].lines).toContain("source=markers path=/run status=denied");
  });

  it("makes the added certificates denied, not none", () => {
    expect(reportWith("usr/local/share/ca-certificates").sources.trust.status).toBe("denied");
  });
});

describe("the sources that run a command", () => {
  const ANSWER = { status: "ok", value: { lines: [], exitCode: 0 } };
  const readWith = (ids, run, onResult) =>
    readSources(
      { ids, plan: PLAN },
      { files: new Files({ root: fullBox() }), live: { run, environment: {} } },
      onResult,
    );

  it.each([
    ["first to last", COLLECTED_IDS],
    ["last to first", COLLECTED_IDS.toReversed()],
  ])("start only after all but the late ones have a result, when they are asked for from %s", async (_name, ids) => {
    const unread = new Set(ids.filter((id) => !SPECS[id].argv && !SPECS[id].late));
    const unreadAtEachRun = [];
    const run = async () => {
      unreadAtEachRun.push([...unread]);
      return ANSWER;
    };
    await readWith(ids, run, ({ id }) => unread.delete(id));
    expect(unreadAtEachRun.length).toBeGreaterThan(1);
    expect(unreadAtEachRun.flat()).toEqual([]);
  });

  it("all start before any has ended, and each gives its result as soon as it ends", async () => {
    const ids = ["systemd-analyze", "systemd-blame", "vsock"];
    const [endings, finished] = [[], []];
    const run = () => new Promise((resolve) => endings.push(() => resolve(ANSWER)));
    const reading = readWith(ids, run, ({ id }) => finished.push(id));
    await vi.waitFor(() => expect(endings).toHaveLength(ids.length));
    expect(finished).toEqual([]);

    endings.pop()();
    await vi.waitFor(() => expect(finished).toEqual(["vsock"]));
    for (const end of endings) end();
    await reading;
    expect(finished.toSorted()).toEqual(ids);
  });
});
