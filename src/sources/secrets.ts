import { CUT } from "../capture/outcome.ts";
import { RecordType } from "../capture/records.ts";
import type { Sources } from "../capture/sources.ts";
import { readLaunchedProcesses, readRunningPrograms } from "../collect/running-programs.ts";
import { settingsOf, USUAL_SETTINGS } from "../collect/service-files.ts";
import type { SecretInFile } from "../facts/types.ts";
import { namedSecrets } from "../formats/named-secrets.ts";
import { redactPath } from "../redact/values.ts";
import { unique } from "../util/text.ts";
import { homeReads, inHomes } from "./shared/homes.ts";
import type { Reader, SourceModules } from "./shared/module.ts";
import { statEach } from "./shared/stat-reader.ts";

const SECRET_IN_FILE = new RecordType("secrets", ["path", "name", "kind", "lifetime"]);

const FILE_BYTES = 4 * 1024 * 1024;
const MOST_PER_FILE = 40;

const NAMES_OTHER_FILES = { status: "masked", note: "it is closed to us, and may name files that are not" } as const;

const reader: Reader = {
  reads: ({ paths }) => [
    ...paths,
    ...homeReads(paths),
    ...USUAL_SETTINGS,
    "the units and configuration that service-files finds",
  ],
  async read(context, { paths, flag }) {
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
      if (lines.length > MOST_PER_FILE) context.recordOutcome(CUT);
      return lines.slice(0, MOST_PER_FILE);
    });
  },
};

export function secretFacts(sources: Sources): SecretInFile[] {
  return sources
    .records(SECRET_IN_FILE)
    .map(({ path = "?", name, kind, lifetime }) => ({ path, name, kind, lifetime }));
}

export default { secrets: { records: [SECRET_IN_FILE], reader } } satisfies SourceModules;
