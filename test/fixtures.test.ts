import { describe, expect, it } from "vitest";
import { analyze } from "../src/api.ts";
import { captureOf, expectVerdict, FIXTURES, reportOn, told } from "./support/fixtures.ts";

it.each(FIXTURES)("$name ($kind)", (fixture) => {
  const capture = captureOf(fixture);
  expectVerdict(analyze(capture), fixture.expect);
  expect(fixture.kind).toBe(capture.origin === "live" ? "captured" : "reconstructed");
  expect(Boolean(fixture.from)).toBe(fixture.kind === "reconstructed");
});

describe("what the pitfalls and traps ask beyond a name", () => {
  it("says KVM beside the VMM, notes a denial, and names User Mode Linux", () => {
    expect(told(reportOn("pitfall-02-kvm-is-not-qemu"))).toMatch(/This is a Cloud Hypervisor microVM.*kvm/is);
    expect(told(reportOn("pitfall-12-overridden-dmi"))).toMatch(/nothing names the VMM.*kvm/is);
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
    expect(told(reportOn("pitfall-24-firmware-time"))).toMatch(
      /whole boot took 4\.3 s.*28 min of firmware, which is too long/,
    );
  });

  it("keeps no secret from a boot line or a proxy URL", () => {
    const report = reportOn("trap-secrets-on-the-boot-line-and-in-urls");
    expect(JSON.stringify(report)).not.toContain("planted");
    expect(report.facts.network.proxies).toEqual([{ name: "HTTPS_PROXY", value: "http://<secret>@proxy:15004" }]);
  });
});

describe.each([
  [
    "claude-code",
    [
      "6.18.5-fc-v20",
      "rdinit=/process_api",
      "vsock port 2024",
      "Rust",
      "CAP_SYS_RESOURCE",
      "256G",
      "341M",
      "45.6M",
      "/mnt/skills",
    ],
    [
      "430 ms",
      "6.4 s",
      "of 324M, built with Bun",
      "/v1/messages",
      "SSE",
      "port 443",
      "Egress Gateway",
      "192.0.2.2",
      "OAuth",
      "feels continuous",
    ],
    [/192\.0\.2\.1\b/, /PID (?!1\b)\d/, /squashfs/, /skills\/public/, /port 80/, /token file\)/],
  ],
  [
    "instinct",
    [
      "E2B",
      "e2b.local",
      "pci=off",
      "kvm",
      "Ubuntu 22.04.5",
      "XFCE on Xvfb",
      "2 CPUs",
      "1.9G",
      "29G",
      "uid 1001",
      "30 min",
      "1.258",
    ],
    [
      "977ms",
      "8080",
      "workstreams",
      "wiki-links",
      "git bundle",
      "S3",
      "STS",
      "stops working by itself",
      "GraphQL",
      "rented surface",
    ],
    [/1\.257/, /example\.com/, /PID (?!1\b)\d/, /You can read/],
  ],
  [
    "muse",
    [
      "Cloud Hypervisor",
      "systemd-nspawn",
      "uid 131072",
      "7.7G",
      "CAP_SYS_PTRACE",
      "Seccomp_filters: 4",
      "100G",
      "LUKS",
      "verity",
    ],
    [
      "13 s",
      "2.212",
      "of 327M, written in Rust",
      "Hatch Sandbox Egress CA",
      "198.18.0.0/15",
      "3128",
      "Postgres",
      "balloon",
    ],
    [/example\.com/, /ca-bundle/, /198\.18\.0\.10/],
  ],
])("the post on the example %s", (example, figures, more, filledIn) => {
  const report = reportOn({ example });
  const post = told(report);

  it("gives the write-up's figures and reasons, and credits its author", () => {
    expect([...figures, ...more].filter((figure) => !post.includes(figure))).toEqual([]);
    expect(post).toMatch(/reconstructed from \[Rohan Adwankar\]\(<https:/);
    expect(report.verdict.layout.basis).not.toBe("catalogue");
  });

  it("states none of the details that were filled in", () => {
    expect(filledIn.filter((detail) => detail.test(post))).toEqual([]);
  });

  it("has at most 1,200 words", () => {
    expect(post.split(/\s+/).length).toBeLessThanOrEqual(1200);
  });
});
