import { boxWith, itRaises, itRulesOut } from "../../support/findings.ts";

const withRule = (rule) => boxWith({ "/etc/sudoers": `${rule}\n` });

itRaises("sudo-rights", [
  ["a rule that needs no password", withRule("agent ALL=(ALL) NOPASSWD: ALL"), "high", ["/etc/sudoers:ALL:NOPASSWD"]],
  ["a rule that needs a password", withRule("agent ALL=(ALL) /bin/ls"), "medium", ["/etc/sudoers:/bin/ls"]],
]);

itRulesOut("sudo-rights", [["a rule for another user", withRule("ada ALL=(ALL) NOPASSWD: ALL")]]);
