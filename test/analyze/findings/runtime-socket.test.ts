import { TENANT } from "../../support/fake-box.ts";
import { boxWith, fixtureWith, itRaises, itRulesOut, ON_SHARED_KERNEL } from "../../support/findings.ts";

const PATH = "/run/docker.sock";
const inContainer = (writable) =>
  fixtureWith(ON_SHARED_KERNEL, { "runtime-sockets": `path=${PATH} mode=660 writable=${writable}` });

itRaises("runtime-socket", [
  ["a writable socket on a shared kernel", inContainer("yes"), "high", [PATH]],
  ["a closed socket on a shared kernel", inContainer("no"), "low", [PATH]],
  ["root's open socket in a VM of its own", boxWith({ [PATH]: { type: "socket", mode: 0o666 } }), "high", [PATH]],
  ["root's closed socket there", boxWith({ [PATH]: { type: "socket", mode: 0o660 } }), "low", [PATH]],
  ["the tenant's own socket there", boxWith({ [PATH]: { type: "socket", uid: TENANT } }), "low", [PATH]],
  [
    "a tenant who is root there",
    fixtureWith("q35-root", { "runtime-sockets": `path=${PATH} uid=0 mode=666 writable=yes` }),
    "low",
    [PATH],
  ],
  [
    "a socket of which only the mode is known",
    fixtureWith("q35-user", { "runtime-sockets": `path=${PATH} uid=0 mode=666` }),
    "high",
    [PATH],
  ],
]);

itRulesOut("runtime-socket", [["a runtime that left only its PID file", boxWith({ "/run/docker.pid": "7\n" })]]);
