import { posix } from "node:path";
import { probes } from "../../catalogue/probes.ts";
import { parseGoBuildInfo } from "../../formats/go-build-info.ts";
import { effectiveUid } from "../../formats/proc-status.ts";
import { isPython } from "../../process/argv.ts";
import { endpointsAmong } from "../../process/endpoints.ts";
import { redactPath } from "../../redact/values.ts";
import { DEPENDENCY, IDENTITY, type Identity } from "../../sources/identities.ts";
import { baseName, compact, unique } from "../../util/text.ts";
import type { Files } from "../files.ts";
import { readManifest } from "../programs/code/javascript.ts";
import { Digests } from "../programs/digests.ts";
import { isSystemPath } from "../programs/program-target.ts";
import { type RunningProgram, readRunningPrograms } from "../programs/running-programs.ts";
import type { ReadContext } from "../read-context.ts";

const {
  identities: MAX_PROGRAMS,
  dependencies: MAX_DEPENDENCIES,
  hashSeconds: HASH_SECONDS,
} = probes.collection.limits;
const GO_INFO_BYTES = 256 * 1024;
// 1.2.3, v0.4.0-rc1, go1.22.1, v0.0.0-20240101120000-0123456789ab
const VERSION = /^(?:v|go)?\d{1,8}(?:\.\d{1,8}){1,3}(?:[-+.]?(?:\d{1,14}|[0-9a-f]{12}|[a-z]{1,12}\d{0,3})){0,5}$/;
const PACKAGE_NAME = /^[\w@][\w@./-]{0,100}$/;

type Digested = Pick<Identity, "sha256" | "code" | "sample">;

/** What a program's manifest or binary says about it. The values are untrusted and not yet validated. */
type BuildInfo = Pick<Identity, "ecosystem" | "toolchain"> & {
  name?: unknown;
  version?: unknown;
  dependencies: { name: string; version?: unknown }[];
};

function validVersion(version: unknown): string | undefined {
  return typeof version === "string" && VERSION.test(version) ? version : undefined;
}

function validName(name: unknown): string | undefined {
  return typeof name === "string" && PACKAGE_NAME.test(name) ? redactPath(name) : undefined;
}

function npmPackage(folder: string, files: Files): BuildInfo {
  const { name, version, dependencies } = readManifest(folder, files);
  const project = folder.replace(/\/node_modules\/(?:@[^/]+\/)?[^/]+$/, "");
  const installed = (name: string): BuildInfo["dependencies"][number] => {
    const manifests = unique([folder, project]).map((root) => readManifest(`${root}/node_modules/${name}`, files));
    return { name, version: manifests.map(({ version }) => version).find(Boolean) };
  };
  const names = Object.keys(dependencies ?? {}).filter(validName);
  return { ecosystem: "npm", name, version, dependencies: names.slice(0, MAX_DEPENDENCIES).map(installed) };
}

/** The items for which `isPreferred` holds, and then the rest. */
function preferring<T>(items: readonly T[], isPreferred: (item: T) => boolean): T[] {
  return [...items.filter(isPreferred), ...items.filter((item) => !isPreferred(item))];
}

/** A distribution's name may differ from its package's, so it is found by its RECORD, which lists its files. */
function pythonPackage(folder: string, files: Files): BuildInfo {
  const site = posix.dirname(folder);
  const module = baseName(folder);
  const normalize = (name: string): string => name.toLowerCase().replace(/[^a-z0-9]/g, "");
  const installed = (files.list(site).value ?? []).flatMap((entry) => {
    // requests-2.31.0.dist-info
    const [, name = "", version] = /^([^-]+)-(.+)\.dist-info$/.exec(entry) ?? [];
    return version ? { name, version, info: `${site}/${entry}` } : [];
  });
  const candidates = preferring(installed, ({ name }) => normalize(name).startsWith(normalize(module)));
  // requests/__init__.py,sha256=...,4963 or six.py,sha256=...,34549
  const lineStart = module.endsWith(".py") ? `\n${module},` : `\n${module}/`;
  const owner = candidates.find(({ info }) => `\n${files.read(`${info}/RECORD`).value}`.includes(lineStart));
  const metadata = (owner && files.read(`${owner.info}/METADATA`).value) ?? "";
  // Requires-Dist: urllib3<3,>=1.21.1
  const dependencies = [...metadata.matchAll(/^Requires-Dist: *([\w.-]+)(?!.*extra *==)/gm)].map(([, name = ""]) => ({
    name,
    version: candidates.find((other) => normalize(other.name) === normalize(name))?.version,
  }));
  const name = /^Name: *(\S+)/m.exec(metadata)?.[1] ?? module;
  return { ecosystem: "python", name, version: owner?.version, dependencies };
}

function binaryBuildInfo(program: RunningProgram, openAs: string, files: Files): BuildInfo {
  const { goInfoAt = [], crates = [], path = "", runtime } = program;
  // Installers that keep several versions put the version in the name of the file or its folder.
  const versionInPath = path.split("/").findLast(validVersion);
  const blocks = goInfoAt.map((at) => files.readAt(openAs, at, GO_INFO_BYTES).value ?? Buffer.of());
  const go = blocks.map(parseGoBuildInfo).find(Boolean);
  if (!go) return { ecosystem: runtime === "Rust" ? "cargo" : undefined, version: versionInPath, dependencies: crates };
  const version = validVersion(go.version) ?? versionInPath;
  return { ecosystem: "go", name: go.module, version, toolchain: go.go, dependencies: go.dependencies };
}

function buildInfoOf(program: RunningProgram, files: Files): BuildInfo {
  const { packageFolder, interpreter = "", openAs } = program;
  if (packageFolder && isPython(interpreter)) return pythonPackage(packageFolder, files);
  const npm = packageFolder ? npmPackage(packageFolder, files) : undefined;
  if (!openAs) return npm ?? { dependencies: [] };
  // A binary that came in an npm package takes that package's name and version.
  const binary = binaryBuildInfo(program, openAs, files);
  return { ...binary, ...npm, dependencies: binary.dependencies };
}

/** Whether it could be the operator or the harness. */
function mayHoldRole({ process, found = [] }: RunningProgram, files: Files): boolean {
  if (process.isNear || process.launcher || process.ppid === 1 || endpointsAmong(found).length) return true;
  const uidOf = (pid: number | "self"): string | undefined =>
    effectiveUid(files.read(`/proc/${pid}/status`).value ?? "");
  return uidOf(process.pid) !== uidOf("self");
}

/** `hashed` are those of the program's processes whose files are to be hashed whole. */
function digestsOf(
  path: string,
  running: RunningProgram,
  hashed: readonly RunningProgram[],
  digests: Digests,
): Digested {
  const file = running.openAs ?? running.code ?? path;
  // One script, such as uvicorn, may be running several applications.
  const lists = unique(hashed.map(({ codeFiles }) => codeFiles));
  return {
    sha256: hashed.length ? digests.sha256(file) : undefined,
    code: lists.length && lists.every(Boolean) ? digests.code(compact(lists).flat()) : undefined,
    sample: digests.sample(file),
  };
}

/** The record of one program, followed by those of its dependencies. */
function identityRecords(path: string, digested: Digested, build: BuildInfo): string[] {
  const program = redactPath(path);
  const { ecosystem, name, version, toolchain, dependencies } = build;
  const named = dependencies.filter((dependency) => validName(dependency.name));
  const values = {
    ...digested,
    ecosystem,
    package: validName(name),
    version: validVersion(version),
    toolchain: validVersion(toolchain),
    parts: named.length || undefined,
  };
  if (!Object.values(values).some(Boolean)) return [];
  const dependencyRecords = preferring(named, ({ name }) => probes.inference.mainCrates.includes(name))
    .slice(0, MAX_DEPENDENCIES)
    .map(({ name, version }) => DEPENDENCY.format({ of: program, uses: validName(name), at: validVersion(version) }));
  return [IDENTITY.format({ program, ...values }), ...dependencyRecords];
}

/** The programs that could be the operator or the harness, likeliest first. */
export function notablePrograms(programs: readonly RunningProgram[]): RunningProgram[] {
  const likelihood = ({ process, found = [], path = "" }: RunningProgram): number =>
    (endpointsAmong(found).length ? 4 : 0) + (process.isNear ? 2 : 0) + (isSystemPath(path) ? 0 : 1);
  return programs.filter(({ path, status }) => path && status !== "self").sort((a, b) => likelihood(b) - likelihood(a));
}

export async function readIdentities(given: ReadContext): Promise<string[]> {
  const context = given.ignoring("any", "what cannot be read is left out, and no policy passes on a missing value");
  const { files, settings } = context;
  const programs = notablePrograms(await context.shared(readRunningPrograms));
  const seconds = Math.max(HASH_SECONDS, settings.searchSeconds ?? 0);
  const digests = new Digests(files, settings.hash ? Number.POSITIVE_INFINITY : Date.now() + seconds * 1000);
  const byPath = new Map(programs.map((program) => [program.path as string, program]));
  return [...byPath].flatMap(([path, running], i) => {
    const processes = programs.filter((program) => program.path === path);
    const withRole = processes.filter((program) => mayHoldRole(program, files));
    // --hash must not change the digest of a program that every scan hashes.
    const hashed = withRole.length || !settings.hash ? withRole : processes;
    if (i >= MAX_PROGRAMS && !hashed.length) return [];
    const build = i < MAX_PROGRAMS ? buildInfoOf(running, files) : { dependencies: [] };
    return identityRecords(path, digestsOf(path, running, hashed, digests), build);
  });
}
