import { describe, expect, it } from "vitest";
import { analyze, anonymize, readCapture } from "../../src/api.ts";
import { expandSources } from "../../src/input/examples.ts";
import { newCapture, STAND_IN_NOTE } from "../../src/model/capture.ts";
import { Anonymizer } from "../../src/privacy/anonymize.ts";
import { CATALOGUE } from "../support/fixtures.ts";
import { CASES, LINES } from "./cases.ts";

const boxOf = (sources) => newCapture("live", expandSources(sources));
const anonymized = (sources, choices) => new Anonymizer(CATALOGUE, choices).capture(boxOf(sources));
const textOf = ({ sources }) =>
  Object.values(sources)
    .flatMap(({ lines = [], note = [] }) => lines.concat(note))
    .join("\n");
const listed = (list) => list.split("|").filter(Boolean);

function expectReplaced(sources, gone, stays) {
  const [before, after] = [textOf(boxOf(sources)), textOf(anonymized(sources))];
  for (const name of listed(gone)) {
    expect(before.toLowerCase()).toContain(name.toLowerCase());
    expect(after.toLowerCase()).not.toContain(name.toLowerCase());
  }
  for (const text of listed(stays)) expect(after).toContain(text);
}

describe("replacing names", () => {
  it.each(Object.entries(CASES))("%s", (_name, [sources, gone, stays]) => expectReplaced(sources, gone, stays));

  it.each(LINES)("in the text %j", (line, gone, stays) =>
    expectReplaced({ "from-a-later-release": line }, gone, stays),
  );
});

describe("stand-ins", () => {
  const BOX = {
    user: "uid=1000 name=grace",
    hostname: "marmot-box",
    hosts: "81.2.69.7 marmot-box\n81.2.69.9 git.kiteco.com",
    credentials: "path=/home/grace/.netrc",
    processes: 'pid=1 name=wrend args="/opt/wren/wrend --wren-mode"',
  };

  it("are the same wherever a name is, and one note says so", () => {
    const capture = anonymized(BOX);
    expect(textOf(capture)).toContain(
      "name=user1\nhost1\n233.252.0.1 host1\n233.252.0.2 host2.example.net\npath=/home/user1/",
    );
    expect(anonymize(capture, { hide: ["netrc"] }).notes).toEqual([STAND_IN_NOTE]);
    expect(anonymized({ user: "uid=0 name=root" }).notes).toBeUndefined();
  });

  it("are never a name that the box has", () => {
    const capture = anonymized({ credentials: "path=/home/grace/.netrc\npath=/home/user1/.netrc" });
    expect(capture.sources.credentials.lines).toEqual(["path=/home/user2/.netrc", "path=/home/user1/.netrc"]);
  });

  it("are distinct and public for thousands of addresses", () => {
    const lines = Array.from({ length: 3000 }, (_, i) => `address=81.2.${i % 250}.${Math.floor(i / 250) + 1}`);
    const { addresses } = analyze(anonymized({ addresses: lines.join("\n") })).facts.network;
    expect(new Set(addresses.map(({ address }) => address)).size).toBe(3000);
    expect(addresses.filter(({ address, kind }) => kind !== "public" || address.startsWith("81."))).toEqual([]);
  });

  it("leave a capture that opens, though they make a line longer", () => {
    const capture = anonymized({ cgroup: "/zqx".repeat(2000) });
    expect(readCapture(JSON.stringify(capture))).toEqual(capture);
  });

  it.each([
    ["Grace", "name=grace|/home/grace/", "marmot|kiteco"],
    ["git.kiteco.com", " git.kiteco.com", "grace|marmot"],
    ["81.2.69.9", "81.2.69.9 host", "81.2.69.7"],
    ["/home/grace", "/home/grace/.netrc", "name=grace"],
  ])("spare only %s if it is kept", (name, stays, gone) => {
    const text = textOf(anonymized(BOX, { keep: [name] }));
    for (const part of listed(stays)) expect(text).toContain(part);
    expect(text).not.toMatch(new RegExp(gone));
  });

  it("replace a hidden name even in a vendor's path and flag", () => {
    expect(textOf(anonymized(BOX, { hide: ["Wren"] }))).toContain('name=name1d args="/opt/name1/name1d --name1-mode"');
  });
});
