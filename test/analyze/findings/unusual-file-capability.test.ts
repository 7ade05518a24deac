import { boxWith, itRaises, itRulesOut } from "../../support/findings.ts";

const withProgram = (path, capability) =>
  boxWith({ [path]: { mode: 0o755 } }, { printed: { getcap: () => [`${path} ${capability}=ep`] } });

itRaises("unusual-file-capability", [
  ["a program that may change its uid", withProgram("/usr/bin/helper", "cap_setuid"), "high", ["/usr/bin/helper"]],
  [
    "a ping that no package installed",
    withProgram("/usr/local/bin/ping", "cap_net_raw"),
    "high",
    ["/usr/local/bin/ping"],
  ],
]);

itRulesOut("unusual-file-capability", [
  ["the distribution's ping", withProgram("/usr/bin/ping", "cap_net_raw")],
  ["a program that may only bind a low port", withProgram("/usr/bin/helper", "cap_net_bind_service")],
]);
