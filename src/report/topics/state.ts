import { ageSeconds, isContained, milestones, wasRestored } from "../../analyze/timeline.ts";
import type { Disk } from "../../sources/disks.ts";
import { mountOf } from "../../sources/mounts.ts";
import type { FileFacts } from "../../sources/shared/file-facts.ts";
import { compact, count, listOf } from "../../util/text.ts";
import { formatSeconds, formatSize } from "../../util/units.ts";
import { consoleBlocks, terminal } from "../console-blocks.ts";
import { bootDiagram } from "../diagrams.ts";
import { type Section, type Span, section } from "../document.ts";
import { MILESTONE_WORDS, sessionMode, wholeDisks } from "../rows/machine.ts";
import type { Report } from "../types.ts";
import { code, codes, listed, prose, reportedByOthers, say } from "./words.ts";

/** As in "vda (8G, LUKS2) at /data". */
function diskPhrase({ label, bytes, mountPoints, protection }: Disk): Span[] {
  const details = compact([bytes && formatSize(bytes), ...protection]).join(", ");
  return say`${code(label)}${details && ` (${details})`}${mountPoints.length && say` at ${codes(mountPoints, 2)}`}`;
}

export function disksSection(report: Report): Section {
  const { facts } = report;
  const [yours = [], theirs = [], others = []] = (["yours", "theirs", "unknown"] as const).map((owner) =>
    wholeDisks(facts, owner),
  );
  const root = mountOf(facts.mounts, "/");
  const isOrAre = (disks: readonly Disk[]): string => (disks.length > 1 ? "are" : "is");
  const protections = facts.disks.flatMap(({ protection }) => protection).join();
  const luksDisks = wholeDisks(facts).filter(({ protection }) => protection.some((kind) => kind.startsWith("LUKS")));
  return section("The disks", [
    prose(
      yours.length && say`${listed(yours.map(diskPhrase))} ${isOrAre(yours)} mounted writable.`,
      theirs.length &&
        say`${listed(theirs.map(diskPhrase))} ${isOrAre(theirs)} ${theirs.some(({ isReadOnly }) => isReadOnly === false) && "mounted "}read-only, as an operator's own software usually is.`,
      others.length && say`No mount was seen of ${listed(others.map(diskPhrase))}.`,
      root?.type &&
        !root.source?.startsWith("/dev/") &&
        say`The root is a ${root.readOnly && "read-only "}mount of the type ${code(root.type)}, with no disk of its own.`,
    ),
    terminal(consoleBlocks(report, ["disks", "program-disks"])),
    prose(
      protections.includes("verity") &&
        "verity checks every block against a hash, so the disk cannot be altered unnoticed.",
      luksDisks.length &&
        say`LUKS is encryption whose key is meant to be kept, so ${codes(luksDisks.map(({ label }) => label))} probably outlives this boot.`,
      reportedByOthers(report, "durable"),
    ),
  ]);
}

export function bootSection(report: Report): Section {
  const { facts, roles } = report;
  const { restores, countsRestores, clockGapSeconds, systemd, slowUnits } = facts.boot;
  const moments = milestones(facts, roles.harnesses[0]?.pid).map(
    ({ id, seconds }) => `${MILESTONE_WORDS[id]} after ${formatSeconds(seconds)}`,
  );
  const mode = sessionMode(facts);
  const [slowest] = slowUnits;
  const age = ageSeconds(facts);
  return section("Boot and lifecycle", [
    prose(
      restores &&
        `This VM did not simply boot: it has been restored from a snapshot at least ${restores === 1 ? "once" : count(restores, "time")}. A snapshot is a saved copy of a running VM's memory, and many boxes can start from one.`,
      countsRestores &&
        !restores &&
        "This VM was booted, not restored from a snapshot: the interrupt that its VMM raises at each restore was never raised.",
      clockGapSeconds && `The clock jumped by ${formatSeconds(clockGapSeconds)} after boot, as it does on a restore.`,
    ),
    terminal(countsRestores ? consoleBlocks(report, ["interrupts"]) : []),
    prose(
      moments.length &&
        `Counting from the start of ${isContained(facts) ? "the container" : "the kernel"}, it reached ${listOf(moments)}.`,
      !moments.length &&
        systemd?.targetSeconds !== undefined &&
        say`systemd reached ${code(systemd.target)} after ${formatSeconds(systemd.targetSeconds)}.`,
      slowest?.seconds && say`The slowest unit was ${code(slowest.unit)}, at ${formatSeconds(slowest.seconds)}.`,
      age && `By its own clock it has run for ${formatSeconds(Math.round(age))}.`,
      wasRestored(facts) && "After a restore these times are those of the template that was saved, not of this start.",
    ),
    terminal(consoleBlocks(report, ["systemd-analyze", "systemd-blame", "systemd-chain"])),
    bootDiagram(report),
    prose(
      mode && say`It was started with ${code(mode)}.`,
      facts.machine.virtio.some(({ type }) => type === "balloon") && "A balloon device lets the host take memory back.",
      reportedByOthers(report, "lifecycle"),
    ),
  ]);
}

function credentialSentence({ path, isReadable, isWrittenSinceBoot, lifetime, kinds = [] }: FileFacts): Span[] {
  const details = compact([
    isReadable !== undefined && (isReadable ? "is open to you" : "is closed to you"),
    isWrittenSinceBoot !== undefined && (isWrittenSinceBoot ? "was written since boot" : "is older than this boot"),
    kinds.length && `holds a secret of the kind ${listOf(kinds)}`,
    lifetime && lifetime !== "unknown" && `is ${lifetime}, going by its form`,
  ]);
  return say`The credential file ${code(path)} ${details.length ? listOf(details) : "is there"}.`;
}

/** An agent's memory, which is a git repository of notes and not RAM, and the credentials in the box. */
export function memorySection(report: Report): Section {
  const { vault, credentialFiles, credentialVariables, secrets } = report.facts;
  const notes = compact([
    vault?.notes !== undefined && count(vault.notes, "Markdown file"),
    vault?.links && count(vault.links, "wiki-link"),
  ]);
  return section("Memory and credentials", [
    vault &&
      prose(
        say`${code(vault.path)} looks like an agent's memory: a vault of notes${notes.length && `, with ${listOf(notes)}`}.`,
        vault.folders.length && say`Its folders are ${codes(vault.folders, 8)}.`,
        vault.tiers.length && `Its timeline has the tiers ${listOf(vault.tiers)}.`,
        (vault.author ?? vault.committer) &&
          say`Git names ${code(vault.author ?? vault.committer)} as the last to write to it.`,
        vault.remote &&
          say`It has a remote on ${vault.remoteKind}, ${code(vault.remote)}, so it probably outlives the box.`,
      ),
    prose(
      ...credentialFiles.slice(0, 5).map(credentialSentence),
      secrets.length &&
        say`There are secrets in ${codes(secrets.map(({ path }) => path))}. Only their names were kept.`,
      credentialVariables.length &&
        say`Your environment holds ${codes(credentialVariables)}. Only the names were read, so they may be placeholders.`,
    ),
    terminal(consoleBlocks(report, ["credentials"])),
  ]);
}
