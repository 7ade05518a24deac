import { OPERATOR } from "../../support/fake-box.ts";
import { boxWith, fixtureWith, itRaises, itRulesOut } from "../../support/findings.ts";

const withProgram = (mode) => boxWith({ ...OPERATOR, "/opt/opd/opd": { text: "a program", mode } });

itRaises("writable-operator", [
  ["an operator that a user can write", withProgram(0o777), "medium", ["/opt/opd/opd"]],
  [
    "an operator that root can write in a VM of its own",
    fixtureWith("rented"),
    "low",
    ["/usr/local/bin/errand-runner"],
  ],
]);

itRulesOut("writable-operator", [
  ["an operator that only root can write, where the tenant is a user", withProgram(0o755)],
]);
