import { beforeAll, describe, expect, it } from "vitest";
import { analyze, anonymize, readCapture, render } from "../../src/api.ts";
import { verdictIds } from "../support/fixtures.ts";
import { boot } from "./guest.ts";

const PLANTED = /zq[a-zü]+|81\.2\.69\.\d+|[\dA-F]{2}450251|2a02:8071|6dff:fe12/gi;
const WAYS_IN = ["root", "user", "collector", "transcript"];

describe("a guest with private names planted all over", () => {
  let guest;
  const plantedIn = (text) => [...new Set(text.match(PLANTED)?.map((name) => name.toLowerCase()))];
  const captureBy = (way) => readCapture(guest.text(`${way}.capture`));
  beforeAll(async () => {
    guest = await boot("names", { words: "ip=81.2.69.7::81.2.69.1:255.255.255.0:zqbooted:eth9:off" });
  });

  it("keeps about a hundred of them in its captures", () => {
    expect(plantedIn(JSON.stringify(WAYS_IN.map(captureBy))).length).toBeGreaterThanOrEqual(100);
  });

  it.each(WAYS_IN)("%s: stores no word of a prompt, and no tunnel's host", (way) => {
    const stored = JSON.stringify(captureBy(way));
    expect(stored).toContain("<redacted>.trycloudflare.com");
    expect(stored).not.toContain("canary");
  });

  it("has none in the post that a scan writes, or in what it says of them", () => {
    expect(guest.text("root.err")).toMatch(/replaced \d+ private names/);
    expect(plantedIn(guest.text("root.md") + guest.text("root.err"))).toEqual([]);
  });

  it.each(WAYS_IN)("%s: has none in a default post or an anonymized capture, and the same verdicts", (way) => {
    const capture = captureBy(way);
    const report = analyze(capture);
    const posts = ["md", "html"].flatMap((format) => [true, false].map((full) => render(report, format, { full })));
    expect(plantedIn(render(report, "md", { keepNames: true }))).not.toEqual([]);
    expect(plantedIn([...posts, JSON.stringify(anonymize(capture))].join("\n"))).toEqual([]);
    expect(verdictIds(analyze(anonymize(capture)))).toEqual(verdictIds(report));
  });
});
