import { withheldPaths } from "../../analyze/coverage.ts";
import type { Vault } from "../../sources/vault.ts";
import { compact, count, listOf } from "../../util/text.ts";
import type { Box } from "../box.ts";
import { consoleBlocks, terminal } from "../console-blocks.ts";
import { section } from "../document.ts";
import { reported, reportedCell } from "./reported.ts";
import { type Cell, observed, type Topic } from "./topic.ts";
import { code, codes, few, prose, type Sentence, say } from "./words.ts";

// ssh://git@localhost/notes.git, or 127.0.0.1:notes.git
const LOOPBACK_REMOTE = /^(?:\w+:\/\/)?(?:[^/]*@)?(?:localhost|127\.[\d.]+|\[::1\])(?:[:/]|$)/;

export function hasOutsideRemote({ remote, remoteKind }: Vault): boolean {
  return remote !== undefined && remoteKind !== "a local path" && !LOOPBACK_REMOTE.test(remote);
}

function contentSentences({ sources }: Box, { notes, links, folders, tiers }: Vault): Sentence[] {
  const atLeast = sources.vault?.status === "truncated" || sources.vault?.partial ? "at least " : "";
  const linked = links ? `, with ${atLeast}${count(links, "wiki-link")} between them` : "";
  return [
    notes && `It holds ${atLeast}${count(notes, "Markdown file")}${linked}.`,
    folders.length && say`Its folders include ${codes(folders, 6)}.`,
    tiers.length && `Its timeline is divided into ${listOf(tiers)} notes.`,
  ];
}

function historySentences(vault: Vault): Sentence[] {
  const { author, committer, remote } = vault;
  const writer = (author ?? committer)?.replace(/ <.*/, "");
  const isLocal = !hasOutsideRemote(vault);
  return [
    writer && say`The last commit was by ${code(writer)}.`,
    remote && isLocal && "The repository's remote is in this box too, so the notes may not outlive the box.",
    remote && !isLocal && "The repository has a remote outside the box, so the notes probably outlive the machine.",
  ];
}

function absenceCell({ coverage }: Box): Cell | undefined {
  if (coverage.isComplete("vault")) return observed("No git repository of notes in the usual places");
  const closed = coverage.of("vault").lacksOnlyThosePaths ? withheldPaths(coverage.of("vault")) : [];
  return closed.length ? { text: `Not seen; ${few(closed)} could not be read`, basis: "unobservable" } : undefined;
}

/** The notes that an agent keeps between sessions. */
export function memory(box: Box): Topic {
  const { vault, kit } = box.facts;
  const others = compact(
    kit.map(({ kind, path, otherAgent }) => kind === "memory" && !otherAgent && path !== vault?.path && path),
  );
  const found = vault ? `Markdown in git, at ${vault.path}` : others.length && `Files in ${few(others)}`;
  return {
    cells: () => ({
      memory: observed(found) ?? reportedCell(box, "memory") ?? absenceCell(box),
    }),
    story: () =>
      section("The agent's memory", [
        vault &&
          prose(
            say`${code(vault.path)} looks like the agent's memory: a git repository of notes.`,
            ...contentSentences(box, vault),
          ),
        vault && terminal(consoleBlocks(box, ["vault"])),
        prose(
          ...(vault ? historySentences(vault) : []),
          others.length && say`The agent ${vault && "also "}has a place for its notes at ${codes(others, 3)}.`,
          kit.some(({ kind, isChangeable }) => kind === "memory" && isChangeable) &&
            "Any command can rewrite these notes, and the agent will later read them as its own.",
          reported(box, "memory"),
        ),
      ]),
  };
}
