import { probes } from "../../catalogue/generated/probes.ts";
import type { SourceSpec } from "../../catalogue/generated/source-specs.ts";
import { CUT } from "../../model/outcome.ts";
import { redactPath } from "../../redact/values.ts";
import { CAPABLE, SET_ID } from "../../sources/path-programs.ts";
import { unique } from "../../util/text.ts";
import { withinReach } from "../programs/service-files.ts";
import type { Lines, ReadContext } from "../read-context.ts";
import { mayRunCommand } from "./command.ts";
import { statEach, statValues } from "./stat.ts";

const SET_ID_BITS = 0o6000;
const MAX_PER_FOLDER = 10_000;

/** Each folder once, by its real name. None is entered more than one level deep. */
function programsOnPath(context: ReadContext): string[] {
  const { files, environment } = context;
  const given = [...FOLDERS, ...(environment?.PATH?.split(":") ?? [])].filter((folder) => folder.startsWith("/"));
  return unique(given.map((folder) => files.followed(folder) ?? folder)).flatMap((folder) => {
    const names = files.list(folder).value ?? [];
    if (names.length > MAX_PER_FOLDER) context.recordOutcome(CUT);
    return names.slice(0, MAX_PER_FOLDER).map((name) => `${folder}/${name}`);
  });
}

export async function readSetId(context: ReadContext): Promise<Lines> {
  const files = withinReach(context);
  const real = files
    .withModeBits(await context.shared(programsOnPath), SET_ID_BITS)
    .filter((path) => files.stat(path).value?.isFile())
    .map((path) => files.followed(path) ?? path);
  return statEach(real, files).map(([path, stats]) => SET_ID.format(statValues(path, stats, files)));
}

export async function readFileCapabilities(context: ReadContext, { argv = [], when = "" }: SourceSpec): Promise<Lines> {
  if (!mayRunCommand(context, when)) return undefined;
  // Node has no call that reads an extended attribute.
  const { value } = await context.run([...argv, ...(await context.shared(programsOnPath))]);
  return value?.lines.flatMap((line) => {
    const [, path, held] = /^(\/.*?) (?:= )?((?:cap_[a-z_,]+)?[=+][eip]+)/.exec(line) ?? [];
    const capabilities = held?.replace(/[=+].*/, "") || "all";
    return path ? CAPABLE.format({ path: redactPath(path), capabilities }) : [];
  });
}

export const FOLDERS = [...probes.collection.programFolders, "/usr/local/sbin"];
