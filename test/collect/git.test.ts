import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { guestscope, tree } from "../support/cli.ts";

const NOTES = { "people/ada.md": "planted [[a]] [[b|c]]", "Planted Title/x.md": "", "timeline/daily/.keep": "" };

/** Ways to turn the repository in `origin` into the vault in `memory`. A path that git writes is made the box's own. */
const VAULTS = {
  loose: (git) => git("clone", ".", "../memory"),
  packed: (git) => [git("clone", ".", "../memory"), git("-C", "../memory", "gc")],
  "on a branch with @ and +": (git) => [
    git("clone", ".", "../memory"),
    git("-C", "../memory", "switch", "-c", "me@home+1"),
  ],
  "a linked work tree": (git) => git("worktree", "add", "../memory"),
  "with its repository elsewhere": (git) => git("clone", "--separate-git-dir", "../elsewhere", ".", "../memory"),
  "borrowing its objects": (git) => git("clone", "--shared", ".", "../memory"),
};

it.each(Object.entries(VAULTS))("reads a vault's author and remote without running git: %s", (_name, make) => {
  const root = tree(Object.fromEntries(Object.entries(NOTES).map(([path, text]) => [`origin/${path}`, text])));
  const options = ["-C", join(root, "origin"), "-c", "user.name=Committer", "-c", "user.email=c@example.com"];
  const git = (...args) =>
    execFileSync("git", [...options, ...args], {
      env: { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" },
      stdio: "pipe",
    });
  git("init");
  git("add", ".");
  git("commit", "-m", "planted", "--author", "The Agent <planted@agent.example>");
  make(git);
  git("-C", "../memory", "config", "remote.origin.url", "git@example.com:org/memory.git");
  for (const key of ["core.fsmonitor", "core.pager", "gpg.program"])
    git("-C", "../memory", "config", key, `touch ${root}/ran`);
  execFileSync("find", [
    root,
    "-type",
    "f",
    "(",
    "-name",
    ".git",
    "-o",
    "-name",
    "alternates",
    ")",
    "-exec",
    "sed",
    "-i",
    `s#${root}##`,
    "{}",
    "+",
  ]);

  const run = guestscope(["--root", root, "--format", "json"]);
  expect(run.json().facts.vault).toMatchObject({
    notes: 2,
    links: 2,
    folders: ["people", "timeline"],
    tiers: ["daily"],
    author: "The Agent <...@agent.example>",
    remoteKind: "SSH",
  });
  expect(run.out).not.toMatch(/planted/i);
  expect(existsSync(join(root, "ran"))).toBe(false);
});
