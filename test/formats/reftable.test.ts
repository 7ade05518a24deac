import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { findInReftable } from "../../src/formats/reftable.ts";
import { guestscope, tree } from "../support/cli.ts";

/** Captured from git 2.56: two commits on one branch of 301, in two tables, of which the first has three blocks. */
function reftableVault() {
  const root = tree({ "memory/a.md": "", "memory/.git/": "" });
  execFileSync("tar", ["xf", "fixtures/git/reftable.tar.gz", "-C", join(root, "memory/.git")]);
  const folder = join(root, "memory/.git/reftable");
  const tables = readFileSync(join(folder, "tables.list"), "utf8").trim().split("\n");
  return { root, tables: tables.map((name) => readFileSync(join(folder, name))) };
}

it("reads the newest commit of a repository that keeps its refs in tables", () => {
  const { root, tables } = reftableVault();
  expect(guestscope(["--root", root, "--format", "json"]).json().facts.vault.author).toBe(
    "Later Agent <...@agent.example>",
  );
  expect(findInReftable(tables[0], "HEAD")).toBe("ref: refs/heads/notes+2026@home");
  expect(findInReftable(tables[0], "refs/heads/notes+2026@home")).toBe(findInReftable(tables[0], "refs/heads/a1"));
  expect(findInReftable(tables[0], "refs/heads/a99")).toMatch(/^[0-9a-f]{40}$/);
});

it("finds no ref that a damaged table never had", () => {
  const [, table] = reftableVault().tables;
  const damage = fc.tuple(fc.array(fc.tuple(fc.nat(table.length - 1), fc.nat(255))), fc.nat(table.length));
  for (const [changes, length] of fc.sample(damage, { seed: 1, numRuns: 2000 })) {
    const damaged = Buffer.from(table);
    for (const [at, byte] of changes) damaged[at] = byte;
    expect(findInReftable(damaged.subarray(0, length), "refs/heads/other")).toBeUndefined();
  }
});
