import { describe, expect, it } from "vitest";
import { analyze } from "../src/api.ts";
import { captureOf, expectVerdict, FIXTURES, reportOn, row } from "./support/fixtures.ts";

it.each(FIXTURES)("$name ($kind)", (fixture) => {
  const capture = captureOf(fixture);
  expectVerdict(analyze(capture), fixture.expect);
  expect(fixture.kind).toBe(capture.origin === "live" ? "captured" : "reconstructed");
  expect(Boolean(fixture.from)).toBe(fixture.kind === "reconstructed");
});

describe("what the pitfalls and traps ask beyond a name", () => {
  it("says KVM beside the VMM, notes a denial, and names User Mode Linux", () => {
    expect(row(reportOn("pitfall-02-kvm-is-not-qemu"), "isolation")).toBe("A VM on Cloud Hypervisor, with KVM");
    expect(row(reportOn("pitfall-12-overridden-dmi"), "isolation")).toBe("An unnamed VM, with KVM");
    expect(reportOn("pitfall-11-a-denied-read").verdict.vmm.unseen).toEqual(["device-tree"]);
    expect(reportOn("pitfall-13-user-mode-linux").verdict.vmm.evidence[0].says).toContain("User Mode Linux");
  });

  it("calls a baked-in container name stale", () => {
    const docker = reportOn("pitfall-03-baked-in-container-name").candidates.find(({ id }) => id === "docker");
    expect(docker.against[0].says).toContain("stale");
  });

  it("reads a four-part release", () => {
    expect(reportOn("pitfall-23-a-four-part-release").facts.machine.kernelVersion).toBe("5.15.167");
  });

  it("flags an impossible firmware time and leaves it out of the total", () => {
    expect(row(reportOn("pitfall-24-firmware-time"), "boot")).toBe(
      "120 ms loader + 1.2 s kernel + 3.1 s userspace = 4.42 s; 28 min of firmware is implausible and left out",
    );
  });

  it("keeps no secret from a boot line or a proxy URL", () => {
    const report = reportOn("trap-secrets-on-the-boot-line-and-in-urls");
    expect(JSON.stringify(report)).not.toContain("planted");
    expect(report.facts.network.proxies).toEqual([{ name: "HTTPS_PROXY", value: "http://<secret>@proxy:15004" }]);
  });
});

describe("the examples give the write-up's figures", () => {
  it.each([
    ["claude-code", "isolation", "6.18.5-fc-v20"],
    ["claude-code", "operator", "process_api (PID 1, Rust binary with tokio) on vsock:2024"],
    ["claude-code", "seal", "CAP_SYS_RESOURCE"],
    [
      "claude-code",
      "disks",
      "vda 256G at /; theirs (read-only): vdc 341M at /opt/claude-code, vdd 45.6M at /opt/env-runner",
    ],
    ["claude-code", "boot", "430 ms to init, 6.4 s to the harness"],
    ["claude-code", "harness", "324M Bun binary"],
    ["claude-code", "egress", "Port 443 only"],
    ["claude-code", "inbound", "192.0.2.2 is a documentation (RFC 5737) address"],
    ["instinct", "fleet", "E2B"],
    [
      "instinct",
      "guest",
      "Ubuntu 22.04.5 LTS; PID 1 is systemd; XFCE on Xvfb; 2 CPUs, 1.9G RAM; host name e2b.local; uid 1001 (sandbox); up 30 min",
    ],
    ["instinct", "disks", "vda 29G"],
    ["instinct", "boot", "265 ms kernel + 992 ms userspace = 1.258 s; graphical.target after 977 ms"],
    ["instinct", "memory", "folders entities, comms, timeline, workstreams, knowledge"],
    ["instinct", "model", "(GraphQL)"],
    ["muse", "isolation", "root is uid 131072 outside"],
    ["muse", "guest", "2 CPUs, 7.7G RAM"],
    ["muse", "seal", "CAP_NET_ADMIN, CAP_NET_RAW, CAP_SYS_MODULE, CAP_SYS_PTRACE; 4 seccomp filters; NoNewPrivs"],
    ["muse", "disks", "vdd 100G (LUKS2) at /home/hatch; theirs (read-only): vda 7.3G, vdc 587M (verity)"],
    ["muse", "boot", "began 13 s after its kernel; 27 s from the container's start to the harness"],
    ["muse", "harness", "327M Rust binary"],
    ["muse", "egress", "Hatch Sandbox Egress CA; DNS answers are synthetic"],
  ])("%s, %s: %s", (example, id, figure) => {
    const report = reportOn({ example });
    expect(row(report, id)).toContain(figure);
    expect(report.notes[0]).toMatch(/reconstruction.*Rohan Adwankar/);
    expect(report.verdict.layout.basis).not.toBe("catalogue");
  });
});
