import { commaList } from "../../../model/records.ts";
import { SEARCH_STRINGS } from "../../../process/endpoints.ts";
import { redactPath } from "../../../redact/values.ts";
import { PROGRAM } from "../../../sources/programs.ts";
import { unique } from "../../../util/text.ts";
import { pathsIn, type Step } from "../commands.ts";
import type { PastedBySource } from "../line-readers.ts";
import type { LineReader } from "../parse-context.ts";

/** `/proc/412/exe:/v1/messages` from `grep -o`. No match is not recorded, as the file may be unreadable. */
function grepReply(step: Step): LineReader[] {
  const asked = SEARCH_STRINGS.filter((needle) => step.args.includes(needle));
  const [onlyPath, otherPath] = pathsIn(step).filter((path) => !asked.includes(path));
  if (!asked.length) return [];
  const read: LineReader = (text, { builder }) => {
    const needle = asked.find((candidate) => text === candidate || text.endsWith(`:${candidate}`));
    const path = needle === text ? (otherPath ? undefined : onlyPath) : text.slice(0, -`:${needle}`.length);
    if (!needle || !path || !/^\/[\w./@+-]+$/.test(path)) return false;
    const pid = /^\/proc\/(\d+)\/exe$/.exec(path)?.[1];
    const found = unique([...commaList(builder.field(PROGRAM, path, "found")?.toString()), needle]).join(",");
    return builder.merge(PROGRAM, path, {
      pid,
      via: pid ? "exe" : "name",
      path: redactPath(path),
      status: "ok",
      found,
    });
  };
  return [read];
}

export const PROGRAMS_FORMS: PastedBySource = {
  programs: {
    commands: { grep: grepReply },
    isAskedBy: (step) => step.program === "grep" && grepReply(step).length > 0,
  },
};
