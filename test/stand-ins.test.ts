import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { analyzeCapture } from "../src/analyze/analyze.ts";
import { analyze, render } from "../src/api.ts";
import { exampleCapture } from "../src/input/examples.ts";
import { Anonymizer } from "../src/privacy/anonymize.ts";
import { CATALOGUE, captureOf, FIXTURES } from "./support/fixtures.ts";

/** All that the analysis decides, without wording. */
function judgement(capture) {
  const { facts, stack, roles, layout, findings } = analyzeCapture(capture, CATALOGUE);
  const { vmm, containers, platforms, candidates } = stack;
  // Long evidence is cut at a fixed length, and a stand-in moves the cut.
  // The keys of a named path are digests of its real name, and are dropped with it.
  const uncut = (key, value) => ((key === "saw" && value?.endsWith("...")) || key === "keys" ? undefined : value);
  return JSON.stringify({ facts, vmm, containers, platforms, candidates, roles, layout, findings }, uncut, 1);
}

function withRealNames(text, standIns) {
  const names = new Map([...standIns].map(([name, standIn]) => [standIn.toLowerCase(), name]));
  const patterns = [...names.keys()].sort((a, b) => b.length - a.length).map((name) => name.replaceAll(".", "\\."));
  const pattern = new RegExp(`(?:${patterns.join("|") || "(?!)"})(?![0-9a-f])`, "gi");
  return text.replace(pattern, (standIn) => JSON.stringify(names.get(standIn.toLowerCase())).slice(1, -1));
}

/** The capture as a box's own, with a user, a host, a home and two mounts of these names. */
function withNames(given, [user, host, folder, share]) {
  // A reconstruction's names are published, so they would not be replaced.
  const capture = structuredClone({ ...given, origin: given.origin === "reconstruction" ? "live" : given.origin });
  const add = (id, ...lines) => {
    capture.sources[id] = {
      ...capture.sources[id],
      status: "ok",
      lines: [...(capture.sources[id]?.lines ?? []), ...lines],
    };
  };
  add("user", `uid=1000 name=${user}`);
  add("hostname", host);
  add("hosts", `81.2.69.142 ${host} ${host}.${share}.com git.${folder}.io`);
  add("routes", "eth0 00450251 00000000 0001 0 0 0 00FFFFFF 0 0 0");
  add("addresses", "address=81.2.69.7");
  add("credentials", `path=/home/${user}/.netrc uid=1000 mode=644 readable=yes`);
  add(
    "mounts",
    `at=/home/${user}/${folder} type=ext4 source=/dev/vdb mode=ro`,
    `at=/mnt/${share} type=nfs source=${host}:/${share} mode=rw`,
  );
  return capture;
}

/** Words that once changed facts when a folder or a host had them for a name. */
const AWKWARD = ["ro", "rw", "lo", "nfs", "vdb", "ssh", "alpine", "mcp", "1719", "daemon", "user1", "host1", "claude"];

describe("replacing names", () => {
  it.each(FIXTURES)("changes no other fact of $name", (entry) => {
    const base = captureOf(entry);
    const ownWords = new Set(
      JSON.stringify(base.sources)
        .toLowerCase()
        .match(/\b[a-z][a-z0-9]{1,11}\b/g),
    );
    const name = fc.oneof(
      fc.constantFrom(...AWKWARD),
      fc.constantFrom(...ownWords),
      fc.stringMatching(/^zq[a-z]{2,7}$/),
    );
    const holds = (names) => {
      const capture = withNames(base, names);
      const anonymizer = new Anonymizer(CATALOGUE);
      const shown = judgement(anonymizer.capture(capture));
      expect(shown).not.toMatch(/\bzq[a-z]|81\.2\.69/);
      expect(withRealNames(shown, anonymizer.standIns).toLowerCase()).toBe(judgement(capture).toLowerCase());
    };
    fc.assert(fc.property(fc.tuple(name, name, name, name), holds), {
      seed: 20 + FIXTURES.indexOf(entry),
      numRuns: Number(process.env.NAME_RUNS ?? 4),
      endOnFailure: true,
    });
  });

  it.each(FIXTURES)("gives the same post of $name from its report as from its capture, and a second time", (entry) => {
    const capture = captureOf(entry);
    const replaced = new Anonymizer(CATALOGUE).capture(capture);
    const report = JSON.parse(JSON.stringify(analyze(capture)));
    expect(render(report, "md", { full: true })).toBe(render(analyze(replaced), "md", { full: true, keepNames: true }));
    expect(new Anonymizer(CATALOGUE).capture(replaced)).toEqual(replaced);
  });

  it.each(["claude-code", "instinct", "muse"])("finds none in %s, even if it were a scan", (name) => {
    const capture = { ...exampleCapture(name), origin: "live", notes: [] };
    expect(new Anonymizer(CATALOGUE).capture(capture)).toBe(capture);
  });
});
