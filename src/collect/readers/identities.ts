import { createHash } from "node:crypto";
import { posix } from "node:path";
import { probes } from "../../catalogue/generated/probes.ts";
import { parseGoBuildInfo } from "../../formats/go-build-info.ts";
import { isPython } from "../../process/argv.ts";
import { endpointsAmong } from "../../process/endpoints.ts";
import { redactPath } from "../../redact/values.ts";
import type { Identity } from "../../sources/identities.ts";
import { DEPENDENCY, IDENTITY } from "../../sources/identities.ts";
import { baseName, compact, unique } from "../../util/text.ts";
import type { Files } from "../files.ts";
import { readManifest } from "../programs/code/javascript.ts";
import { isSystemPath } from "../programs/program-target.ts";
import type { RunningProgram } from "../programs/running-programs.ts";
import { readRunningPrograms } from "../programs/running-programs.ts";
import type { ReadContext } from "../read-context.ts";

const { identities: MAX_PROGRAMS, dependencies: MAX_DEPENDENCIES } = probes.collection.limits;
const GO_INFO_BYTES = 256 * 1024;
const VERSION = /^(?:v|go)?\d{1,8}(?:\.\d{1,8}){1,3}(?:[-+.]?(?:\d{1,14}|[0-9a-f]{12}|[a-z]{1,12}\d{0,3})){0,5}$/;
const PACKAGE_NAME = /^[\w@][\w@./-]{0,100}$/;

type Built = Pick<Identity, "ecosystem" | "toolchain"> & {
  name?: unknown;
  version?: unknown;
  dependencies: { name: string; version?: unknown }[];
};

function plainVersion(version: unknown): string | undefined {
  return typeof version === "string" && VERSION.test(version) ? version : undefined;
}

function plainName(name: unknown): string | undefined {
  return typeof name === "string" && PACKAGE_NAME.test(name) ? redactPath(name) : undefined;
}

function npmPackage(folder: string, files: Files): Built {
  const { name, version, dependencies } = readManifest(folder, files);
  const places = unique([folder, folder.replace(/\/node_modules\/(?:@[^/]+\/)?[^/]+$/, "")]);
  const installed = (name: string): unknown =>
    places.map((place) => readManifest(`${place}/node_modules/${name}`, files).version).find(Boolean);
  const names = Object.keys(dependencies ?? {})
    .filter(plainName)
    .slice(0, MAX_DEPENDENCIES);
  return { ecosystem: "npm", name, version, dependencies: names.map((name) => ({ name, version: installed(name) })) };
}

/** A distribution's name need not be its package's, so the lists of installed files decide. */
function pythonPackage(folder: string, files: Files): Built {
  const [site, top] = [posix.dirname(folder), baseName(folder)];
  const plain = (name: string): string => name.toLowerCase().replace(/[^a-z0-9]/g, "");
  const installed = (files.list(site).value ?? []).flatMap((entry) => {
    const [, name = "", version] = /^([^-]+)-(.+)\.dist-info$/.exec(entry) ?? [];
    return version ? { name, version, info: `${site}/${entry}` } : [];
  });
  const isLikely = ({ name }: { name: string }): number => Number(plain(name).startsWith(plain(top)));
  const own = installed
    .sort((a, b) => isLikely(b) - isLikely(a))
    .find(({ info }) =>
      `\n${files.read(`${info}/RECORD`).value}`.includes(`\n${top}${top.endsWith(".py") ? "," : "/"}`),
    );
  const metadata = (own && files.read(`${own.info}/METADATA`).value) ?? "";
  const dependencies = [...metadata.matchAll(/^Requires-Dist: *([\w.-]+)(?!.*extra *==)/gm)].map(([, name = ""]) => ({
    name,
    version: installed.find((other) => plain(other.name) === plain(name))?.version,
  }));
  return {
    ecosystem: "python",
    name: /^Name: *(\S+)/m.exec(metadata)?.[1] ?? top,
    version: own?.version,
    dependencies,
  };
}

function builtFrom(program: RunningProgram, files: Files): Built {
  const { packageFolder, interpreter = "", openAs, goInfoAt = [], crates = [], path = "" } = program;
  if (packageFolder && isPython(interpreter)) return pythonPackage(packageFolder, files);
  const published = packageFolder ? npmPackage(packageFolder, files) : undefined;
  if (!openAs) return published ?? { dependencies: [] };
  // Installers that keep several versions name the file or its folder after one.
  const version = path.split("/").findLast(plainVersion);
  const [go] = compact(
    goInfoAt.map((at) => parseGoBuildInfo(files.readAt(openAs, at, GO_INFO_BYTES).value ?? Buffer.of())),
  );
  const own: Built = go
    ? {
        ecosystem: "go",
        name: go.module,
        version: plainVersion(go.version) ?? version,
        toolchain: go.go,
        dependencies: go.dependencies,
      }
    : { ecosystem: program.runtime === "Rust" ? "cargo" : undefined, version, dependencies: crates };
  return published ? { ...own, ...published, dependencies: own.dependencies } : own;
}

function sha256(path: string, files: Files): string | undefined {
  const hash = createHash("sha256");
  for (const { value } of files.chunks(path, Buffer.allocUnsafeSlow(1024 * 1024))) {
    if (!value) return undefined;
    hash.update(value.data);
  }
  return hash.digest("hex");
}

const SAMPLE_BYTES = 64 * 1024;

/** Cheap enough for every scan. A binary's first piece holds its build id. */
function sampleOf(path: string, files: Files): string | undefined {
  const size = files.stat(path).value?.size ?? 0;
  const starts = [0, Math.floor(size / 2), Math.max(0, size - SAMPLE_BYTES)];
  const pieces = files.withOpenFile(path, (readAt) =>
    compact(starts.map((start) => readAt(start, SAMPLE_BYTES).value)),
  );
  if (pieces.length < starts.length) return undefined;
  return pieces
    .reduce((hash, piece) => hash.update(piece), createHash("sha256").update(String(size)))
    .digest("hex")
    .slice(0, 16);
}

/** Whoever could turn out to be the operator or the harness, likeliest first. */
export function notablePrograms(programs: readonly RunningProgram[]): RunningProgram[] {
  const likelihood = ({ process, found = [], path = "" }: RunningProgram): number =>
    (endpointsAmong(found).length ? 4 : 0) + (process.isNear ? 2 : 0) + (isSystemPath(path) ? 0 : 1);
  return programs.filter(({ path, status }) => path && status !== "self").sort((a, b) => likelihood(b) - likelihood(a));
}

export async function readIdentities(given: ReadContext): Promise<string[]> {
  const context = given.ignoring(
    "any",
    "what cannot be read is left out, and no policy holds on a value that is missing",
  );
  const { files } = context;
  const byPath = new Map(
    notablePrograms(await context.shared(readRunningPrograms)).map((program) => [program.path as string, program]),
  );
  return [...byPath].slice(0, MAX_PROGRAMS).flatMap(([path, running]) => {
    const program = redactPath(path);
    const { ecosystem, name, version, toolchain, dependencies } = builtFrom(running, files);
    const named = dependencies.filter((dependency) => plainName(dependency.name));
    const isMain = ({ name }: { name: string }): number => Number(probes.inference.mainCrates.includes(name));
    const values = {
      sha256: context.settings.hash ? sha256(running.openAs ?? running.code ?? path, files) : undefined,
      sample: sampleOf(running.openAs ?? running.code ?? path, files),
      ecosystem,
      package: plainName(name),
      version: plainVersion(version),
      toolchain: plainVersion(toolchain),
      parts: named.length || undefined,
    };
    if (!Object.values(values).some(Boolean)) return [];
    const kept = named.sort((a, b) => isMain(b) - isMain(a)).slice(0, MAX_DEPENDENCIES);
    return [
      IDENTITY.format({ program, ...values }),
      ...kept.map(({ name, version }) =>
        DEPENDENCY.format({ of: program, uses: plainName(name), at: plainVersion(version) }),
      ),
    ];
  });
}
