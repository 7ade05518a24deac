import { tenantFiles } from "../../support/fake-box.ts";
import { boxWith, itRaises, itRulesOut } from "../../support/findings.ts";

const memberOf = (groups) =>
  boxWith({ "/etc/group": "root:x:0:\ndisk:x:6:\nusers:x:100:\n", ...tenantFiles({ groups }) });

itRaises("privileged-group", [
  ["a member of disk", memberOf("6 100"), "high", ["disk"]],
  ["a member of root's group", memberOf("0"), "medium", ["root"]],
]);

itRulesOut("privileged-group", [["a member of users alone", memberOf("100")]]);
