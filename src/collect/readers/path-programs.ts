import { probes, type SourceSpec } from "../../catalogue/probes.ts";
import { parseGetcapLine } from "../../formats/getcap.ts";
import { redactPath } from "../../redact/values.ts";
import { CAPABLE, SET_ID } from "../../sources/path-programs.ts";
import { unique } from "../../util/text.ts";
import { withinReach } from "../programs/service-files.ts";
import type { Lines, ReadContext } from "../read-context.ts";
import { mayRunCommand } from "./command.ts";
import { statEach, statValues } from "./stat.ts";

const SET_ID_BITS = 0o6000;
const MAX_PER_FOLDER = 10_000;
const PROGRAM_FOLDERS = [...probes.collection.programFolders, "/usr/local/sbin"];

/** The entries of the usual program folders and of PATH. Links are resolved, so that each folder is listed once. */
export function programsOnPath(context: ReadContext): string[] {
  const { files, environment } = context;
  const folders = [...PROGRAM_FOLDERS, ...(environment?.PATH?.split(":") ?? [])]
    .filter((folder) => folder.startsWith("/"))
    .map((folder) => files.realPath(folder) ?? folder);
  return unique(folders).flatMap((folder) =>
    context.truncate(files.list(folder).value ?? [], MAX_PER_FOLDER).map((name) => `${folder}/${name}`),
  );
}

export async function readSetId(context: ReadContext): Promise<Lines> {
  const files = withinReach(context);
  const programs = files
    .withModeBits(await context.shared(programsOnPath), SET_ID_BITS)
    .filter((path) => files.stat(path).value?.isFile())
    .map((path) => files.realPath(path) ?? path);
  return statEach(programs, files).map(([path, stats]) => SET_ID.format(statValues(path, stats, files)));
}

export async function readFileCapabilities(context: ReadContext, { argv = [], when = "" }: SourceSpec): Promise<Lines> {
  if (!mayRunCommand(context, when)) return undefined;
  // Node has no call that reads an extended attribute.
  const { value } = await context.run([...argv, ...(await context.shared(programsOnPath))]);
  const programs = value?.lines.flatMap((line) => parseGetcapLine(line) ?? []);
  return programs?.map(({ path, capabilities }) => CAPABLE.format({ path: redactPath(path), capabilities }));
}
