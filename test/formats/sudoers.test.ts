import fc from "fast-check";
import { expect, it } from "vitest";
import { splitAtIncludes, sudoRights } from "../../src/formats/sudoers.ts";
import { SUDOERS_CASES } from "./sudoers-cases.ts";

const allowedBy = (text) =>
  sudoRights([{ path: "/etc/sudoers", text }], ["ada", "#1000", "%staff", "%#50"])
    .map(({ command, needsPassword }) => command + (needsPassword ? "?" : ""))
    .join(" ");

it.each(SUDOERS_CASES)("%j allows %j", (text, allowed) => expect(allowedBy(text)).toBe(allowed));

it("reads on after any broken line", () => {
  const pieces = fc.constantFrom(...'Defaults User_Alias bob ALL = : , ! ( ) " ^ $ # \u2028 \r'.split(" "), " ");
  const readsOn = (words) => void expect(allowedBy(`${words.join("")}\nada ALL=/bin/last`)).toMatch(/\/bin\/last\?$/);
  fc.assert(fc.property(fc.array(pieces), readsOn), { numRuns: 2000, seed: 1 });
});

it("expands aliases that double at each level in linear time", () => {
  const aliases = Array.from({ length: 200 }, (_, i) => `User_Alias A${i} = A${i + 1}, A${i + 1}\n`).join("");
  expect(allowedBy(`${aliases}User_Alias A200 = ada\nA0 ALL=ALL`)).toBe("ALL?");
});

it("finds what is included, and where", () => {
  expect(splitAtIncludes('a\n@include "/etc/my rules"\nb\n#includedir /etc/more\\ rules\n# include this')).toEqual([
    { text: "a\n", include: "/etc/my rules" },
    { text: "\nb\n", include: "/etc/more rules/*" },
    { text: "\n# include this" },
  ]);
});
