import { createHash } from "node:crypto";
import { posix } from "node:path";
import { probes } from "../../catalogue/probes.ts";
import { parseGoBuildInfo } from "../../formats/go-build-info.ts";
import { isPython } from "../../process/argv.ts";
import { endpointsAmong } from "../../process/endpoints.ts";
import { redactPath } from "../../redact/values.ts";
import { DEPENDENCY, IDENTITY, type Identity } from "../../sources/identities.ts";
import { baseName, compact, unique } from "../../util/text.ts";
import type { Files } from "../files.ts";
import { readManifest } from "../programs/code/javascript.ts";
import { isSystemPath } from "../programs/program-target.ts";
import { type RunningProgram, readRunningPrograms } from "../programs/running-programs.ts";
import type { ReadContext } from "../read-context.ts";

const { identities: MAX_PROGRAMS, dependencies: MAX_DEPENDENCIES } = probes.collection.limits;
const GO_INFO_BYTES = 256 * 1024;
const SAMPLE_BYTES = 64 * 1024;
// 1.2.3, v0.4.0-rc1, go1.22.1, v0.0.0-20240101120000-0123456789ab
const VERSION = /^(?:v|go)?\d{1,8}(?:\.\d{1,8}){1,3}(?:[-+.]?(?:\d{1,14}|[0-9a-f]{12}|[a-z]{1,12}\d{0,3})){0,5}$/;
const PACKAGE_NAME = /^[\w@][\w@./-]{0,100}$/;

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

function sha256(path: string, files: Files): string | undefined {
  const hash = createHash("sha256");
  for (const { value } of files.chunks(path, Buffer.allocUnsafeSlow(1024 * 1024))) {
    if (!value) return undefined;
    hash.update(value.data);
  }
  return hash.digest("hex");
}

/** Hashes a file's size, start, middle and end, which is cheap enough for every scan. The start holds a build id. */
function sampleHash(path: string, files: Files): string | undefined {
  const size = files.stat(path).value?.size ?? 0;
  const starts = [0, Math.floor(size / 2), Math.max(0, size - SAMPLE_BYTES)];
  const pieces = files.withOpenFile(path, (readAt) =>
    compact(starts.map((start) => readAt(start, SAMPLE_BYTES).value)),
  );
  if (pieces.length < starts.length) return undefined;
  const hash = createHash("sha256").update(String(size));
  for (const piece of pieces) hash.update(piece);
  return hash.digest("hex").slice(0, 16);
}

/** The record of one program, followed by those of its dependencies. */
function identityRecords(path: string, running: RunningProgram, { files, settings }: ReadContext): string[] {
  const program = redactPath(path);
  const file = running.openAs ?? running.code ?? path;
  const { ecosystem, name, version, toolchain, dependencies } = buildInfoOf(running, files);
  const named = dependencies.filter((dependency) => validName(dependency.name));
  const values = {
    sha256: settings.hash ? sha256(file, files) : undefined,
    sample: sampleHash(file, files),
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
  const programs = notablePrograms(await context.shared(readRunningPrograms));
  const byPath = new Map(programs.map((program) => [program.path as string, program]));
  return [...byPath].slice(0, MAX_PROGRAMS).flatMap(([path, program]) => identityRecords(path, program, context));
}
