import { probes } from "../../catalogue/probes.ts";
import type { Disk } from "../../sources/disks.ts";
import type { Facts } from "../../sources/facts.ts";
import { type Mount, mountOf } from "../../sources/mounts.ts";
import { globAny } from "../../util/glob.ts";
import { capitalize, compact, splitWords } from "../../util/text.ts";
import { formatSize } from "../../util/units.ts";
import { type Box, isFilledIn, type Resident } from "../box.ts";
import { commented, consoleBlocks, terminal } from "../console-blocks.ts";
import { type Block, type Section, type Span, section } from "../document.ts";
import { isText } from "./answer.ts";
import { hasOutsideRemote } from "./memory.ts";
import { reported, reportedCell } from "./reported.ts";
import { storageSentences } from "./storage.ts";
import { type Cell, inferred, observed, type Reading, type Topic } from "./topic.ts";
import { code, codes, few, listed, notSeen, prose, type Sentence, say } from "./words.ts";

const MAX_READINGS = 4;
/** Docker binds these into every container. */
const DOCKER_NETWORK_FILE = /^\/etc\/(?:hosts|hostname|resolv\.conf)$/;
const KERNEL_TREE = /^\/(?:proc|sys|dev|run)(?:\/|$)/;

/** A whole device, with the residents whose programs are on it. */
export interface DiskClaim extends Disk {
  holds: Resident[];
}

export function disksOf(box: Box): DiskClaim[] {
  const { disks, mounts } = box.facts;
  const names = new Set(disks.map(({ name }) => name));
  const placed = [...box.harnesses, ...box.operators].map((resident) => ({
    resident,
    at: resident.path && mountOf(mounts, resident.path)?.at,
  }));
  return disks
    .filter(({ parents }) => !parents.some((parent) => names.has(parent)))
    .map((disk) => ({
      ...disk,
      // A runtime binds single files of its own into /run and the like, which does not put the disk in use.
      mountPoints: disk.mountPoints.filter((at) => !KERNEL_TREE.test(at)).sort((a, b) => a.length - b.length),
      holds: placed.flatMap(({ resident, at }) => (at && at !== "/" && disk.mountPoints.includes(at) ? resident : [])),
    }));
}

/** As in "vda 256G at /". */
export function describeDisk({ label, bytes, mountPoints: [at] }: Disk): string {
  return compact([label, bytes && formatSize(bytes), at && `at ${at}`]).join(" ");
}

/** A machine often has spare disks, and a container sees all of its host's. */
function isInUse({ mountPoints, protection }: Disk): boolean {
  return mountPoints.length > 0 || protection.length > 0;
}

function isLuks({ protection }: Disk): boolean {
  return protection.some((kind) => kind.startsWith("LUKS"));
}

/** Under Landlock, a disk's mode does not show that anything on it can be written. */
function writableWord({ facts }: Box): string {
  return facts.access.landlock.signs.length ? "mounted read-write" : "writable";
}

function purposeOf(box: Box, { owner, holds: [resident], mountPoints, protection }: DiskClaim): string {
  if (owner === "unknown") return mountPoints.length ? "Mounted" : protection.join(", ");
  const mode = owner === "yours" ? capitalize(writableWord(box)) : "Read-only";
  return resident ? `${mode}: ${resident.title}` : mode;
}

function rootReading(box: Box, all: readonly DiskClaim[]): Reading | undefined {
  const root = mountOf(box.facts.mounts, "/");
  if (!root?.type || all.some(({ mountPoints }) => mountPoints.includes("/"))) return undefined;
  return [`${root.type} at /`, root.readOnly ? "A read-only root" : "The root file system"];
}

function diskReadings(box: Box, all: readonly DiskClaim[]): Reading[] {
  const wanted = all.some(isInUse) || rootReading(box, all) ? all.filter(isInUse) : all;
  const shown = wanted.length > MAX_READINGS ? wanted.slice(0, MAX_READINGS - 1) : wanted;
  const rest = wanted.slice(shown.length);
  const readings = compact<Reading>([
    rootReading(box, all),
    ...shown.map((disk): Reading => [describeDisk(disk), purposeOf(box, disk)]),
    rest.length && [
      few(
        rest.map(({ label }) => label),
        4,
      ),
      rest.every(({ owner }) => owner === "theirs") ? "Read-only" : "See --full",
    ],
  ]);
  if (readings.length) return readings;
  return [box.coverage.isComplete("disks") ? ["None", "No block devices"] : notSeen(box, "disks")];
}

function diskName({ label, mountPoints: [at] }: Disk): Span[] {
  return say`${code(label)}${at && say` (at ${code(at)})`}`;
}

function rootSentence(box: Box, all: readonly DiskClaim[]): Sentence {
  const root = mountOf(box.facts.mounts, "/");
  if (!root?.type || all.some(({ mountPoints }) => mountPoints.includes("/"))) return undefined;
  if (root.readOnly) return "The root file system is read-only.";
  if (root.type === "overlay")
    return "The root is an overlay: your changes go to a layer of their own, on top of a read-only image.";
  if (root.type === "tmpfs" || root.type === "rootfs")
    return "The root file system is in memory, so nothing in it outlives the box.";
  return !isFilledIn(box, "mounts") && say`The root file system is of the type ${code(root.type)}.`;
}

function ownerSentences(box: Box, all: readonly DiskClaim[]): Sentence[] {
  // Somebody's text may show a disk and not its mounts.
  const told = all.filter((disk) => isInUse(disk) || isText(box));
  const sentence = (fits: (disk: Disk) => boolean, predicate: string): Sentence => {
    const some = told.filter(fits);
    const names = some.length > 2 ? codes(some.map(({ label }) => label)) : listed(some.map(diskName));
    return some.length && say`${names} ${some.length > 1 ? "are" : "is"} ${predicate}.`;
  };
  const unknown = told.filter(({ owner, mountPoints }) => owner === "unknown" && !mountPoints.length);
  return [
    sentence(({ owner }) => owner === "yours", writableWord(box)),
    sentence(({ owner }) => owner === "theirs", "read-only"),
    sentence(({ owner, mountPoints }) => owner === "unknown" && mountPoints.length > 0, "mounted"),
    unknown.length === told.length &&
      unknown.length &&
      say`The machine's disks include ${codes(unknown.map(({ label }) => label))}.`,
  ];
}

function protectionSentences(all: readonly DiskClaim[]): Sentence[] {
  const labels = (fits: (disk: DiskClaim) => boolean): Span[] | undefined => {
    const some = all.filter(fits);
    return some.length ? codes(some.map(({ label }) => label)) : undefined;
  };
  const programs = all.flatMap(({ owner, holds }) => (owner === "theirs" ? holds.map(({ title }) => title) : []));
  const theirs = labels(({ owner, holds }) => owner === "theirs" && holds.length > 0);
  const verity = labels(({ protection }) => protection.includes("verity"));
  const plain = labels(({ protection }) => protection.includes("plain dm-crypt"));
  const luks = labels(isLuks);
  return [
    theirs && say`${codes(programs)} ${programs.length > 1 ? "are" : "is"} kept on ${theirs}, apart from your files.`,
    verity && say`dm-verity checks each block of ${verity} against a hash, so any change would be noticed.`,
    plain &&
      say`Plain dm-crypt encrypts ${plain}. It is often given a throwaway key at each boot, so this is probably scratch space.`,
    luks && say`The encryption on ${luks} is meant to be unlocked again later (LUKS), so that data is probably kept.`,
  ];
}

/** The mounts whose contents come from the host, a file server or outside the container. */
function sharedFolders({ mounts, tenant, localSandbox }: Facts): Mount[] {
  const isContained = tenant.namespaces.pid === "child";
  return mounts.filter(({ at, type = "", source, root, isHidden }) => {
    const isBound = isContained && root !== "/" && root !== at && !["tmpfs", "overlay"].includes(type);
    const isOrdinary =
      isHidden ||
      localSandbox.masks.some(({ path }) => path === at) ||
      at === "/" ||
      DOCKER_NETWORK_FILE.test(at) ||
      KERNEL_TREE.test(at) ||
      type === "fuse.lxcfs";
    return !isOrdinary && (isBound || source?.startsWith("//") || globAny(probes.access.sharedFileSystems, type));
  });
}

function sharedSentences(shares: readonly Mount[]): Sentence[] {
  const places = (readOnly: boolean | undefined): Span[] | undefined => {
    const some = shares.filter((mount) => mount.readOnly === readOnly);
    return some.length
      ? codes(
          some.map(({ at }) => at),
          4,
        )
      : undefined;
  };
  const [writable, readOnly, unsure] = [places(false), places(true), places(undefined)];
  return [
    writable &&
      say`Files in ${writable} are shared from outside the box, so what is written there probably outlives it.`,
    readOnly && say`Files in ${readOnly} are shared from outside the box, read-only.`,
    unsure && say`Files in ${unsure} are shared from outside the box.`,
  ];
}

function durableCell(box: Box, all: readonly DiskClaim[], shares: readonly Mount[]): Cell | undefined {
  const { vault } = box.facts;
  const lasting = few([
    vault && hasOutsideRemote(vault) && `${vault.path}, through its git remote (${vault.remoteKind})`,
    ...all.filter(isLuks).map(({ label, mountPoints }) => mountPoints[0] ?? label),
    ...shares.filter(({ readOnly }) => readOnly === false).map(({ at }) => at),
  ]);
  return reportedCell(box, "durable") ?? inferred(lasting && `Probably ${lasting}`);
}

function proofBlock(box: Box, all: readonly DiskClaim[], shares: readonly Mount[]): Block {
  const purposeIn = (line: string): string | undefined => {
    const disk = all.find(({ label }) => splitWords(line)[0]?.split("/").includes(label));
    return disk && purposeOf(box, disk).toLowerCase();
  };
  const listing = all.some(isInUse) || isText(box) ? commented(consoleBlocks(box, ["disks"]), purposeIn) : [];
  const places = compact([
    (rootReading(box, all) || !listing.length) && "/",
    ...shares.slice(0, 4).map(({ at }) => at),
  ]);
  return terminal([...listing, ...(places.length ? consoleBlocks(box, ["mounts"], places) : [])]);
}

function disksSection(box: Box, all: readonly DiskClaim[], shares: readonly Mount[], isFateKnown: boolean): Section {
  const claim = prose(rootSentence(box, all), ...ownerSentences(box, all), ...sharedSentences(shares));
  const isFateOpen = claim && !isFateKnown && !reported(box, "durable") && box.verdict.layout.id !== "no-sandbox";
  return section("The disks, and what lasts", [
    claim,
    claim && proofBlock(box, all, shares),
    prose(...storageSentences(box)),
    prose(
      ...protectionSentences(all),
      reported(box, "durable"),
      isFateOpen && "Whether your files outlive the box cannot be seen from a single boot.",
    ),
  ]);
}

/** The disks and shared folders: which are the tenant's, and which outlive the box. */
export function disks(box: Box): Topic {
  const all = disksOf(box);
  const shares = sharedFolders(box.facts);
  const durable = durableCell(box, all, shares);
  const labelsOf = (owner: Disk["owner"]): string =>
    few(
      all.flatMap((disk) => (disk.owner === owner ? describeDisk({ ...disk, mountPoints: [] }) : [])),
      4,
    );
  const [yours, theirs] = [labelsOf("yours"), labelsOf("theirs")];
  const brief = compact([yours && `${yours} ${writableWord(box)}`, theirs && `${theirs} read-only`]).join("; ");
  return {
    readings: () => ({ Disks: diskReadings(box, all) }),
    cells: () => ({
      disks: observed(
        brief ||
          few(
            all.map(({ label }) => label),
            4,
          ),
      ),
      durable,
    }),
    story: () => disksSection(box, all, shares, durable !== undefined),
  };
}
