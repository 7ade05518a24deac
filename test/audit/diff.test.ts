import { describe, expect, it } from "vitest";
import { analyzeCapture } from "../../src/analyze/analyze.ts";
import { diffBoxes } from "../../src/audit/diff.ts";
import { diffAfter } from "../support/audit.ts";
import { analysisOf, CATALOGUE, editedCapture, reportOn } from "../support/fixtures.ts";

describe("diff", () => {
  const renumber = (text) =>
    text
      .replace(/\b(p?pid|self)=(\d{2,})/g, (_all, key, pid) => `${key}=${Number(pid) + 5000}`)
      .replace(/start=\d+/g, "start=77");

  it("ignores PIDs, uptimes and counters", () => {
    expect(
      diffAfter("sealed", {
        processes: renumber,
        programs: renumber,
        uptime: "9999.0 1.0",
        "disk-writes": "name=vda lifetime=9 session=1",
      }),
    ).toMatchObject({ changed: false });
  });

  it.each([
    [{ "kernel-release": "6.2.0" }, { aspect: "kernel", kind: "changed", after: "6.2.0" }],
    [
      { trust: "path=/usr/local/share/ca-certificates/gateway.crt added=1 subject=New" },
      { aspect: "private CA", kind: "changed", after: "New" },
    ],
    [{ hosts: "192.0.2.9 api.anthropic.com" }, { aspect: "pinned host", kind: "changed", after: "192.0.2.9" }],
    [
      { sockets: (text) => `${text}\nproto=tcp state=listen local=00000000:1F90` },
      { subject: "tcp:8080", kind: "added" },
    ],
    [{ trust: "" }, { aspect: "private CA", kind: "removed" }],
    [{ trust: { status: "denied" } }, { aspect: "private CA", kind: "no-longer-visible" }],
    [
      { processes: (text) => text.replace("links=ok", "links=denied") },
      { aspect: "seal", subject: "process_api", after: "sealed against you" },
    ],
  ])("shows a change of meaning %#", (changes, change) =>
    expect(diffAfter("claude-code", changes).changes).toContainEqual(expect.objectContaining(change)),
  );

  it("never calls removed what merely became unreadable", () => {
    for (const id of Object.keys(reportOn("claude-code").sources)) {
      const kinds = diffAfter("claude-code", { [id]: { status: "denied" } }).changes.filter(
        ({ kind }) => kind === "removed" || kind === "added",
      );
      expect(kinds, id).toEqual([]);
    }
  });
});

it("diff sees no change in what only a later release looks for", () => {
  const later = { udp: `proto=udp state=listen local=00000000:0044`, "set-id": "path=/usr/local/bin/a mode=4755" };
  const earlier = editedCapture("gate");
  for (const id of Object.keys(later)) delete earlier.sources[id];
  const { changes, uncompared } = diffBoxes(analyzeCapture(earlier, CATALOGUE), analysisOf("gate", later));
  expect(changes).toEqual([]);
  expect(uncompared).toEqual(expect.arrayContaining(Object.keys(later)));
});

it("diff lists a source that only the earlier capture has as not compared", () => {
  const { udp: _udp, ...sources } = analysisOf("gate").capture.sources;
  const later = analyzeCapture({ ...analysisOf("gate").capture, sources }, CATALOGUE);
  expect(diffBoxes(analysisOf("gate"), later).uncompared).toContain("udp");
});
