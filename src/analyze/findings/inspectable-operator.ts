import { describeProcess, isCustom } from "../../sources/processes.ts";
import { roleProcesses } from "../roles.ts";
import { type FindingRule, hit } from "./shared/rule.ts";

export default {
  title: "Commands can inspect a program that controls them",
  about: "Its environment, which may hold keys, and its open files are readable through /proc.",
  remedy: "Run it as another user or make it non-dumpable, and take CAP_SYS_PTRACE from the tenant.",
  order: 80,
  needs: ["processes"],
  isAboutRoles: true,
  severity: ({ hasHarness }) => (hasHarness ? "medium" : "low"),
  find: ({ roles }) =>
    roleProcesses(roles)
      .filter((process) => isCustom(process) && process.links === "ok")
      .map((process) =>
        hit(`The links of ${describeProcess(process)} are readable`, "processes", undefined, [process.label]),
      ),
} satisfies FindingRule;
