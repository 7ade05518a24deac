import { describe, expect, it } from "vitest";
import { analyze } from "../../src/api.ts";
import { pathAccess } from "../../src/sources/named-paths.ts";
import { BARE_BOX, scanFakeBox, TENANT } from "../support/fake-box.ts";

const own = (mode) => ({ uid: TENANT, mode });
const TOKEN = "/srv/ghp_abcdefghijklmnopqrstuvwxyz012345678";
const BOX = {
  ...BARE_BOX,
  "/proc/90/mountinfo": `${BARE_BOX["/proc/90/mountinfo"]}24 20 254:32 / /ro ro - ext4 /dev/vdc ro\n25 24 0:9 / /ro/a/rw rw - ext4 /dev/vdd rw\n`,
  "/proc/90/cwd": { link: "/home/agent" },
  "/home/agent/notes": own(0o600),
  "/ro/a/rw/": { mode: 0o777 },
  "/ro/locked": own(0o000),
  "/srv/closed/": { mode: 0o700 },
  "/srv/closed/key": { mode: 0o666 },
  "/srv/blind/": { mode: 0o711 },
  "/srv/blind/key": "",
  "/srv/blind-too/": { mode: 0o711 },
  "/srv/tree/a/b/open": { mode: 0o666 },
  "/srv/links/out": { link: "/srv/tree/a/b/open" },
  "/srv/dangling": { link: "/home/agent/new" },
  "/srv/locked": own(0o000),
  "/srv/locked-folder/": own(0o000),
  "/srv/spool/": { mode: 0o777 },
  "/srv/spool/job": { mode: 0o600 },
  [`${TOKEN}1`]: { mode: 0o600 },
  [`${TOKEN}2`]: { mode: 0o644 },
};

/** Each path, with its answers for a read and a write and the paths that show them. */
const CASES = {
  "~/notes": ["allowed /home/agent/notes", "allowed /home/agent/notes"],
  "~agent/new/file": ["absent", "allowed /home/agent"],
  "~nobody/file": ["untried", "untried"],
  "./notes": ["allowed /home/agent/notes", "allowed /home/agent/notes"],
  "/srv/absent": ["absent", "absent"],
  "/srv/closed": ["denied", "denied"],
  "/srv/closed/key": ["denied", "denied"],
  "/srv/blind": ["allowed /srv/blind/key", "untried /srv/blind"],
  "/srv/blind/key": ["allowed /srv/blind/key", "denied"],
  "/srv/blind-too": ["untried /srv/blind-too", "untried /srv/blind-too"],
  "/srv/tree": ["allowed /srv/tree", "allowed /srv/tree/a/b/open"],
  "/srv/links": ["allowed /srv/links", "denied"],
  "/srv/links/out": ["allowed /srv/tree/a/b/open", "allowed /srv/tree/a/b/open"],
  "/srv/dangling": ["absent", "allowed /home/agent"],
  "/srv/locked": ["allowed /srv/locked", "allowed /srv/locked"],
  "/srv/locked-folder/key": ["untried /srv/locked-folder", "untried /srv/locked-folder"],
  "/srv/spool/job": ["denied", "allowed /srv/spool"],
  "/ro": ["allowed /ro", "allowed /ro/a/rw"],
  "/ro/locked": ["denied", "denied"],
};

async function answersIn(box, paths) {
  const { namedPaths } = analyze(await scanFakeBox(box, { settings: { path: paths } })).facts.access;
  return (spelling) =>
    ["read", "write"].map((action) => {
      const { answer, path = "" } = pathAccess(namedPaths, spelling, action);
      return `${answer} ${path}`.trim();
    });
}

describe("--path", async () => {
  const answers = await answersIn(BOX, [...Object.keys(CASES), `${TOKEN}1`, `${TOKEN}2`, "/home/agent/other"]);

  it.each(Object.entries(CASES))("%s", (path, expected) => expect(answers(path)).toEqual(expected));

  it("finds a path by another spelling, and no path that was not given", () => {
    expect(answers("/srv//closed/")).toEqual(CASES["/srv/closed"]);
    expect(answers("~/other")).toEqual(["absent", "allowed /home/agent"]);
    expect(answers("/srv")).toEqual(["not-asked", "not-asked"]);
  });

  it("tells apart two paths that are redacted alike", () => {
    expect([answers(`${TOKEN}1`)[0], answers(`${TOKEN}2`)[0]]).toEqual(["denied", "allowed /srv/<redacted>"]);
  });

  it("does not call a tree unwritable if it holds too much to try", async () => {
    const files = Array.from({ length: 20_001 }, (_, i) => [`/big/${i}`, ""]);
    const big = await answersIn({ ...BARE_BOX, ...Object.fromEntries(files) }, ["/big"]);
    expect(big("/big")[1]).toBe("untried /big");
  });
});
