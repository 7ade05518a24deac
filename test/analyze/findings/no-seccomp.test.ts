import { fixtureWith, itRaises, itRulesOut, ON_SHARED_KERNEL } from "../../support/findings.ts";

const withSeccomp = (mode, name) => fixtureWith(name, { status: `Uid: 0\nSeccomp: ${mode}` });

itRaises("no-seccomp", [
  ["no filter on a shared kernel", withSeccomp(0, ON_SHARED_KERNEL), "medium", ["seccomp"]],
  ["no filter in a container in a microVM", withSeccomp(0, "runc"), "low", ["seccomp"]],
]);

itRulesOut("no-seccomp", [
  ["a filter on a shared kernel", withSeccomp(2, ON_SHARED_KERNEL)],
  ["no filter in a VM of its own", withSeccomp(0, "microvm-root")],
]);
