import { expect, it } from "vitest";
import { sudoRights, withAliases } from "../../src/formats/sudoers.ts";

it.each([
  ["ada ALL=(ALL) NOPASSWD: ALL", [{ command: "ALL", needsPassword: false }]],
  [
    "%staff ALL = (root) /usr/bin/apt update, \\\n /bin/ls",
    ["/usr/bin/apt", "/bin/ls"].map((command) => ({ command, needsPassword: true })),
  ],
  [
    "ada ALL=(ALL) /bin/a, NOPASSWD: /bin/b, (bob, eve) /bin/c, !/bin/d, PASSWD:/bin/e",
    Object.entries({ a: true, b: false, c: false, e: true }).map(([name, needsPassword]) => ({
      command: `/bin/${name}`,
      needsPassword,
    })),
  ],
  ["User_Alias OPS = bob, %staff\nOPS ALL=(ALL:ALL) ALL # all of it", [{ command: "ALL", needsPassword: true }]],
  ["#1000 ALL=ALL", [{ command: "ALL", needsPassword: true }]],
  ["root ALL=(ALL:ALL) ALL\n%sudo ALL=(ALL) ALL\n# ada ALL=ALL\nDefaults:ada env_keep=X\nALL,!ada ALL=ALL", []],
])("reads the sudo rule %j", (text, rights) => {
  expect(sudoRights(text, withAliases(["ada", "#1000", "%staff"], text))).toEqual(rights);
});
