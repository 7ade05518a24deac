import { type FindingRule, hit } from "./shared/rule.ts";
import { flagOf, secretWords } from "./shared/secret-words.ts";

export default {
  title: "A secret-looking value is on the boot line",
  about: "Every user in the guest can read /proc/cmdline, for as long as it runs.",
  remedy: "Deliver it over vsock or in a file that only root can read, and rotate it.",
  order: 10,
  needs: ["cmdline"],
  severity: () => "high",
  find: ({ facts: { machine } }) =>
    secretWords([...machine.bootLine.kernel, ...machine.bootLine.init]).map((word) =>
      hit("Any user can read this", "cmdline", word, [flagOf(word)]),
    ),
} satisfies FindingRule;
