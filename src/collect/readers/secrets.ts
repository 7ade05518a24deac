import type { SourceSpec } from "../../catalogue/probes.ts";
import { namedSecrets } from "../../redact/named-secrets.ts";
import { redactPath } from "../../redact/values.ts";
import { SECRET_IN_FILE } from "../../sources/secrets.ts";
import { unique } from "../../util/text.ts";
import { inHomes } from "../homes.ts";
import { readLaunchedProcesses, readRunningPrograms } from "../programs/running-programs.ts";
import { settingsOf } from "../programs/service-files.ts";
import type { Lines, ReadContext } from "../read-context.ts";
import { statEach } from "./stat.ts";

const MAX_FILE_BYTES = 4 * 1024 * 1024;
const MAX_PER_FILE = 40;
const UNREADABLE_UNIT = { status: "masked", note: "it is closed to us, and may name files that are not" } as const;

export async function readSecrets(context: ReadContext, { paths, flag }: SourceSpec): Promise<Lines> {
  const { files } = context;
  if (!context.settings.inspectCredentials)
    return context.recordOutcome({ status: "skipped", note: `it needs ${flag}` });
  // A denied file exposes no secret to the tenant. A denied unit may name a file that does, so it counts as masked.
  const unitContext = context.withRecorder((outcome) =>
    context.recordOutcome(outcome.status === "denied" ? { ...outcome, ...UNREADABLE_UNIT } : outcome),
  );
  await unitContext.shared(readLaunchedProcesses);
  const programs = await context
    .ignoring("any", "settings are found from units and arguments, not in a program's code")
    .shared(readRunningPrograms);
  const serviceSettings = programs.flatMap((program) => settingsOf(program, unitContext));
  const found = statEach(inHomes([...serviceSettings.map(({ path }) => path), ...paths], context), files);
  return found.flatMap(([path, stats]) => {
    const text = stats.isFile() ? files.read(path, MAX_FILE_BYTES).value : undefined;
    const secrets = namedSecrets(text ?? "");
    const lines = unique(secrets.map((secret) => SECRET_IN_FILE.format({ path: redactPath(path), ...secret })));
    return context.truncate(lines, MAX_PER_FILE);
  });
}
