import { CUT_MARK } from "../../redact/values.ts";
import { describeProcess } from "../../sources/processes.ts";
import { splitWords } from "../../util/text.ts";
import { type FindingRule, hit } from "./shared/rule.ts";
import { flagOf, secretWords } from "./shared/secret-words.ts";

export default {
  title: "A secret-looking value is in a process's arguments",
  about: "Every user who can see a process can read its arguments.",
  remedy: "Pass it in a file or an inherited descriptor, and rotate it.",
  order: 20,
  needs: ["processes"],
  // Arguments that are missing or were cut off could hold a secret.
  isPartlyUnseen: ({ facts: { processes } }) =>
    processes.list.some(({ pid, args = CUT_MARK }) => pid !== processes.selfPid && args.endsWith(CUT_MARK)),
  severity: () => "high",
  find: ({ facts }) =>
    facts.processes.list.flatMap((process) =>
      secretWords(splitWords(process.args ?? "")).map((word) =>
        hit(`${describeProcess(process)} shows it`, "processes", word, [`${process.label} ${flagOf(word)}`]),
      ),
    ),
} satisfies FindingRule;
