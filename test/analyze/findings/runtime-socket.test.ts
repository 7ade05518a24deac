import { boxWith, fixtureWith, itRaises, itRulesOut, ON_SHARED_KERNEL } from "../../support/findings.ts";

const PATH = "/run/docker.sock";
const inContainer = (writable) =>
  fixtureWith(ON_SHARED_KERNEL, { "runtime-sockets": `path=${PATH} mode=660 writable=${writable}` });

itRaises("runtime-socket", [
  ["a writable socket on a shared kernel", inContainer("yes"), "high", [PATH]],
  ["a closed socket on a shared kernel", inContainer("no"), "low", [PATH]],
  ["a writable socket in a VM of its own", boxWith({ [PATH]: { type: "socket", mode: 0o666 } }), "low", [PATH]],
]);

itRulesOut("runtime-socket", [["a runtime that left only its PID file", boxWith({ "/run/docker.pid": "7\n" })]]);
