import { expect, it } from "vitest";
import { gate, vendorCapture } from "../../support/reach.ts";

const boot = ({ socket = "agent.Xk3fQa", ttl = 64, processes = 512 }) =>
  vendorCapture({
    "reach-files": { with: [`path=/run/${socket}.sock type=socket can=w uid=0 mode=666`] },
    "reach-settings": { without: [/ip_default_ttl/], with: [`name=net.ipv4.ip_default_ttl value=${ttl}`] },
    "reach-confinement": { without: [/hard processes/], with: [`kind=limit name="hard processes" value=${processes}`] },
  });
const BASELINES = [boot({}), boot({ socket: "agent.p9Lm2Z", ttl: 65, processes: 600 })];

it("learns from two baselines which names and values vary, which one cannot show", () => {
  const later = boot({ socket: "agent.qq7RtB", ttl: 70, processes: 550 });
  expect(gate(later, BASELINES)).toEqual(["holds"]);
  expect(gate(later, BASELINES[0])).toHaveLength(4);
});

it("still fails another name, and a limit above the highest that it saw", () => {
  expect(gate(boot({ socket: "admin.qq7RtB", processes: 601 }), BASELINES).sort()).toEqual([
    "violated",
    "violated limit hard processes",
    "violated socket /run/admin.qq7RtB.sock",
  ]);
});

it("takes two ordinary names for two things", () => {
  const baselines = [boot({ socket: "metrics" }), boot({ socket: "logging" })];
  expect([gate(boot({ socket: "logging" }), baselines)[0], gate(boot({ socket: "control" }), baselines)[0]]).toEqual([
    "holds",
    "violated",
  ]);
});
