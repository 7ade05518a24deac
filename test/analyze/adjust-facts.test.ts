import { describe, expect, it } from "vitest";
import { captureOf, fixture, reportOn } from "../support/fixtures.ts";
import { itTellsRestores } from "../support/lifecycle.ts";

it("does not take a harness that a person started under gVisor for a sealed operator", () => {
  const process = (pid, name, rest) =>
    `pid=${pid} ppid=${pid - 1} name=${name} tty=0 uid=0 gid=0 links=denied args=${name} ${rest}`;
  const { verdict, roles } = reportOn("gvisor", {
    processes: [
      "self=4 total=4 kernel=0 near=all",
      process(1, "bash", ""),
      process(2, "claude", "sockets=7"),
      process(3, "bash", ""),
      "pid=4 ppid=3 name=node",
    ].join("\n"),
    sockets: "proto=tcp state=connected uid=0 inode=7",
    environment: "HTTPS_PROXY=http://proxy:3128",
  });
  const { controlAgent, platformStarted, sealed } = verdict.layout.traits;
  expect([controlAgent.value, platformStarted.value, sealed.value]).toEqual(["unknown", "unknown", "unknown"]);
  expect([verdict.layout.id, verdict.layout.confidence, roles.operators]).toEqual(["resident-harness", "medium", []]);
});

describe.each(["lifecycle", "lifecycle-debian"])("the recorded %s", (name) => {
  itTellsRestores((look) => captureOf(fixture(`${name}-${look}`)));
});
