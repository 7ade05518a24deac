import { expect, it } from "vitest";
import { analyze, readCapture } from "../../src/api.ts";
import { pathAccess } from "../../src/sources/named-paths.ts";
import { foldersAbove } from "../../src/util/text.ts";

const fieldsOf = (line) => Object.fromEntries([...line.matchAll(/(\w+)=(\S*)/g)].map(([, key, value]) => [key, value]));

/** Each claim of a capture about reading or writing, with what test/lab/guest/really-open.cjs found. */
function claimsIn({ sources }, truth) {
  const canReplace = (path) => [path, ...foldersAbove(path)].some((each) => truth[each]?.rename);
  const canCreate = (path) => truth[foldersAbove(path).find((each) => truth[each].exists !== false)].write;
  const canChange = (path) =>
    truth[path].write || canReplace(path) || (truth[path].exists === false && canCreate(path));
  const fileClaims = ({ path, readable, writable, changeable, use }) => [
    readable && ["readable", readable === "yes", truth[path].read],
    writable && ["writable", writable === "yes", truth[path].write],
    changeable && ["changeable", changeable === "yes", canChange(path)],
    use && ["use", true, truth[path].write],
  ];
  const isSettled = (answer) => answer && answer !== "untried";
  const pathClaims = ({ path, read, write, readPath = path, writePath, mask }) => [
    isSettled(read) && ["read", read === "allowed", truth[readPath].read && !(mask && truth[path].isEmpty)],
    isSettled(write) && ["write", write === "allowed", writePath ? truth[writePath].write : canChange(path)],
  ];
  // An owner is said to have what it could give itself.
  const walkClaims = ({ path, type, can, mode, inside }) =>
    can &&
    ["file", "folder"].includes(type) &&
    inside !== "skipped" &&
    !(can.includes("o") && !/^\d?[67]..$/.test(mode))
      ? [
          !can.includes("r?") && ["walk read", can.includes("r"), truth[path].read],
          !can.includes("w?") && ["walk write", can.includes("w"), truth[path].write],
        ]
      : [];
  return Object.entries(sources).flatMap(([source, { lines = [] }]) =>
    lines
      .map(fieldsOf)
      .filter(({ path }) => truth[path] && !truth[path].isSocket && !path.includes("<"))
      .flatMap((record) =>
        [...fileClaims(record), ...pathClaims(record), ...walkClaims(record)]
          .filter((claim) => claim && claim[2] !== undefined)
          .map(([what, claimed, real]) => ({ source, path: record.path, what, claimed, real })),
      ),
  );
}

export const reportOf = (guest, file) => analyze(readCapture(guest.text(file)));

/** The tests of what `claims NAME` left. `expected` maps a path to its answers for a read and, with --try-writes, a write. */
export function itTellsTheTruth(getGuest, name, expected) {
  it.each(["passive", "tried"])(`${name}: every claim of the %s scan agrees with a real open`, (scan) => {
    const claims = claimsIn(getGuest().json(`${name}.${scan}.json`), getGuest().json(`${name}.truth.json`));
    console.log(`${name}, ${scan}: ${claims.length} claims`);
    expect(claims.length).toBeGreaterThan(30);
    expect(claims.filter(({ claimed, real }) => claimed !== real)).toEqual([]);
  });

  it(`${name}: answers for the named paths`, () => {
    const { namedPaths } = reportOf(getGuest(), `${name}.tried.json`).facts.access;
    const answers = (path) => ["read", "write"].map((action) => pathAccess(namedPaths, path, action).answer).join(" ");
    expect(Object.fromEntries(Object.keys(expected).map((path) => [path, answers(path)]))).toEqual(expected);
  });

  it(`${name}: fits its answers on one screen`, () => {
    const lines = getGuest().text(`${name}.screen.txt`).trimEnd().split("\n");
    expect(lines.length).toBeLessThanOrEqual(40);
    expect(lines.filter((line) => line.length > 80)).toEqual([]);
  });
}
