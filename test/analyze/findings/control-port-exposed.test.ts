import { expect, it } from "vitest";
import { OPERATOR, socketTable } from "../../support/fake-box.ts";
import { boxWith, itRaises, itRulesOut } from "../../support/findings.ts";

const listeningOn = (address) => boxWith({ ...OPERATOR, "/proc/net/tcp": socketTable([`${address}:1F90`, "0A"]) });

itRaises("control-port-exposed", [
  ["an operator that listens on 0.0.0.0", listeningOn("00000000"), "medium", ["tcp:8080"]],
]);

itRulesOut("control-port-exposed", [["an operator that listens on 127.0.0.1", listeningOn("0100007F")]]);

it("is unchecked when an exposed port could be among the operator's unread sockets", async () => {
  const listeners = socketTable(["0100007F:1F90", "0A"], ["00000000:2328", "0A"]);
  const { uncheckedFindings } = await boxWith({ ...OPERATOR, "/proc/net/tcp": listeners })();
  expect(uncheckedFindings.map(({ id }) => id)).toContain("control-port-exposed");
});
