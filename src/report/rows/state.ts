import type { Analysis } from "../../analyze/analyze.ts";
import { withheldPaths } from "../../analyze/coverage.ts";
import { SECRET } from "../../redact/values.ts";
import type { FileFacts } from "../../sources/shared/file-facts.ts";
import { compact, count, someOf } from "../../util/text.ts";
import { type Cell, cell, reported, verbatim } from "./cell.ts";
import { describeDisk, wholeDisks } from "./machine.ts";

export function durable(analysis: Analysis): Cell {
  const { facts } = analysis;
  const { vault } = facts;
  const dataDisks = wholeDisks(facts, "yours").filter(({ mountPoints }) => !mountPoints.includes("/"));
  // A LUKS header exists so that the disk can be opened again. Plain dm-crypt is the usual choice for scratch space.
  const luksDisks = wholeDisks(facts).filter(({ protection }) => protection.some((kind) => kind.startsWith("LUKS")));
  const separate = dataDisks.filter(({ protection }) => !protection.length);
  const seen = compact([
    vault?.remote && `probably ${vault.path}, a git repository with a remote on ${vault.remoteKind}`,
    luksDisks.length && `probably ${someOf(luksDisks.map(describeDisk), 2)}, since its key is meant to be kept`,
    separate.length && `possibly ${someOf(separate.map(describeDisk), 2)}, a writable disk apart from the root`,
  ]);
  const otherwise = "Not visible in one capture; diff captures from two boots to see which disks survive";
  return cell(seen.length ? "inferred" : "catalogue", [...seen, reported(analysis, "durable")], otherwise);
}

function whyNoVault(coverage: Analysis["coverage"]): string {
  const closed = coverage.of("vault").lacksOnlyThosePaths ? withheldPaths(coverage.of("vault")) : undefined;
  if (closed)
    return `Not known in ${someOf(closed)}, which could not be read; no git vault of Markdown in the other likely places`;
  return coverage.isRefused("vault")
    ? "Not known; a likely place for a git vault of Markdown could not be read"
    : "Not seen; a scan looks for a git vault of Markdown";
}

export function memory({ facts, coverage }: Analysis): Cell {
  const { vault } = facts;
  const hasPostgres = facts.processes.list.some(({ name }) => name === "postgres");
  if (!vault) {
    const clauses = [
      coverage.isComplete("vault") && "no git vault of Markdown in the likely places",
      hasPostgres && "Postgres is running",
    ];
    return cell("observed", clauses, whyNoVault(coverage));
  }
  const contents = compact([
    vault.notes !== undefined && count(vault.notes, "Markdown file"),
    vault.links !== undefined && count(vault.links, "[[wiki-link]]"),
  ]);
  return cell("observed", [
    verbatim(compact([vault.path, contents.join(" with ")]).join(": ")),
    vault.folders.length && `folders ${vault.folders.join(", ")}`,
    vault.tiers.length && `timeline tiers ${vault.tiers.join(", ")}`,
    vault.author ? `last commit by ${vault.author}` : vault.committer && `last updated by ${vault.committer}`,
    vault.remote && `remote ${vault.remote} (${vault.remoteKind})`,
  ]);
}

function describeCredential({ uid, mode, isReadable, isWrittenSinceBoot, lifetime }: FileFacts): string {
  return compact([
    lifetime && (lifetime === "unknown" ? "lifetime not recognised" : lifetime),
    uid !== undefined && `owner ${uid === 0 ? "root" : uid}`,
    mode && `mode ${mode}`,
    isReadable !== undefined && (isReadable ? "readable by us" : "closed to us"),
    isWrittenSinceBoot !== undefined && (isWrittenSinceBoot ? "written since boot" : "older than this boot"),
  ]).join(", ");
}

export function credentials({ facts, coverage }: Analysis): Cell {
  const { credentialFiles: files, credentialVariables: variables, network } = facts;
  const canInspect = files.some(({ isReadable, lifetime }) => isReadable && !lifetime);
  const clauses = [
    ...files.slice(0, 4).map((file) => verbatim(`${file.path} (${describeCredential(file)})`)),
    files.length > 4 && `${files.length - 4} more files`,
    !files.length &&
      coverage.sawAllInReach("credentials") &&
      `none at the catalogued paths${coverage.isComplete("credentials") ? "" : " that are open to us"}`,
    variables.length && `in the environment: ${someOf(variables)}`,
    network.proxies.some(({ value }) => value?.includes(SECRET)) && "the proxy's URL holds a password",
    canInspect && "--inspect-credentials would tell how long they last",
  ];
  const otherwise = coverage.isRefused("credentials")
    ? "Not known; some of the catalogued paths could not be read"
    : "Not seen; a scan checks the catalogued paths";
  return cell("observed", clauses, otherwise);
}
