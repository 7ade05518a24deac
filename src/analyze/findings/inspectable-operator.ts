import { describeProcess, isCustom } from "../../sources/processes.ts";
import { roleProcesses } from "../roles.ts";
import { type FindingRule, hit } from "./shared/rule.ts";

export default {
  title: "Commands can inspect a program that controls them",
  about: "/proc shows such a program's open files and its environment, which may hold keys.",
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
