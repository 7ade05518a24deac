import { redactPath } from "../../redact/values.ts";
import { LANDLOCK } from "../../sources/landlock.ts";
import { WRITABLE_FILE } from "../../sources/service-files.ts";
import { compact } from "../../util/text.ts";
import { type Lines, NOT_UNDER_ROOT, type ReadContext } from "../read-context.ts";

export function readLandlock(context: ReadContext): Lines {
  if (!context.isLive) return context.recordOutcome(NOT_UNDER_ROOT);
  return compact([
    ...context.files.landlockSigns().map((sign) => LANDLOCK.format({ ...sign, path: redactPath(sign.path) })),
    context.settings.tryWrites && LANDLOCK.format({ tried: "yes" }),
  ]);
}

/** For a reader that lists whatever may be writable. Under Landlock, only the files that were really opened are kept. */
export function withSettledWrites(read: (context: ReadContext) => Promise<string[]>): typeof read {
  return async (context) => {
    const lines = await read(context);
    if (!context.files.landlockSigns().length) return lines;
    return lines.filter((line) => {
      const path = WRITABLE_FILE.parse(line)?.path;
      if (path === undefined || context.files.may(path, "write") === "yes") return true;
      return context.recordOutcome({
        status: "skipped",
        note: "only a real open can show a write under Landlock",
        path,
      });
    });
  };
}
