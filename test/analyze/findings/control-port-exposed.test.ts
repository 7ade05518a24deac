import { OPERATOR, socketTable } from "../../support/fake-box.ts";
import { boxWith, itRaises, itRulesOut } from "../../support/findings.ts";

const listeningOn = (address) => boxWith({ ...OPERATOR, "/proc/net/tcp": socketTable([`${address}:1F90`, "0A"]) });

itRaises("control-port-exposed", [
  ["an operator that listens on 0.0.0.0", listeningOn("00000000"), "medium", ["tcp:8080"]],
]);

itRulesOut("control-port-exposed", [["an operator that listens on 127.0.0.1", listeningOn("0100007F")]]);
