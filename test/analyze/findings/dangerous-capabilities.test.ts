import { fixtureWith, itRaises, itRulesOut, ON_SHARED_KERNEL } from "../../support/findings.ts";

const [SYS_ADMIN, NET_BIND_SERVICE] = ["0000000000200000", "0000000000000400"];
const holding = (mask, name) => fixtureWith(name, { status: `Uid: 0\nCapEff: ${mask}` });

itRaises("dangerous-capabilities", [
  ["CAP_SYS_ADMIN on a shared kernel", holding(SYS_ADMIN, ON_SHARED_KERNEL), "high", ["CAP_SYS_ADMIN"]],
  ["CAP_SYS_ADMIN in a container in a microVM", holding(SYS_ADMIN, "runc"), "low", ["CAP_SYS_ADMIN"]],
  ["CAP_SYS_ADMIN in a VM of its own", holding(SYS_ADMIN, "microvm-root"), "info", ["CAP_SYS_ADMIN"]],
]);

itRulesOut("dangerous-capabilities", [
  ["a harmless capability on a shared kernel", holding(NET_BIND_SERVICE, ON_SHARED_KERNEL)],
]);
