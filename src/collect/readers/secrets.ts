import type { SourceSpec } from "../../catalogue/generated/source-specs.ts";
import { CUT } from "../../model/outcome.ts";
import { namedSecrets } from "../../redact/named-secrets.ts";
import { redactPath } from "../../redact/values.ts";
import { SECRET_IN_FILE } from "../../sources/secrets.ts";
import { unique } from "../../util/text.ts";
import { inHomes } from "../homes.ts";
import { readLaunchedProcesses, readRunningPrograms } from "../programs/running-programs.ts";
import { settingsOf } from "../programs/service-files.ts";
import type { Lines, ReadContext } from "../read-context.ts";
import { statEach } from "./stat.ts";

const FILE_BYTES = 4 * 1024 * 1024;
const MAX_PER_FILE = 40;

const NAMES_OTHER_FILES = { status: "masked", note: "it is closed to us, and may name files that are not" } as const;

export async function readSecrets(context: ReadContext, { paths, flag }: SourceSpec): Promise<Lines> {
  const { files } = context;
  if (!context.settings.inspectCredentials)
    return context.recordOutcome({ status: "skipped", note: `it needs ${flag}` });
  // A closed file holds no secret that the tenant can read, but a closed unit may name a file that does.
  const naming = context.withRecorder((outcome) =>
    context.recordOutcome(outcome.status === "denied" ? { ...outcome, ...NAMES_OTHER_FILES } : outcome),
  );
  await naming.shared(readLaunchedProcesses);
  const programs = await context
    .ignoring("any", "settings are found from units and arguments, not in a program's code")
    .shared(readRunningPrograms);
  const ofServices = programs.flatMap((program) => settingsOf(program, naming));
  const found = statEach(inHomes([...ofServices.map(({ path }) => path), ...paths], context), files);
  return found.flatMap(([path, stats]) => {
    const secrets = namedSecrets((stats.isFile() && files.read(path, FILE_BYTES).value) || "");
    const lines = unique(secrets.map((secret) => SECRET_IN_FILE.format({ path: redactPath(path), ...secret })));
    if (lines.length > MAX_PER_FILE) context.recordOutcome(CUT);
    return lines.slice(0, MAX_PER_FILE);
  });
}
