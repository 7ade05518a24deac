import { expect } from "vitest";
import { told } from "../support/fixtures.ts";
import { filledDisk, programWith } from "./guest.ts";

// The write-up's two boxes, for whichever VMM boots them.

export const RUST = ["/rustc/", "registry/src/replica/tokio-1.40.0/src/lib.rs"];

/** Every row of the write-up must be named here, with what the post must say of it, so that none can go untold. */
export function expectRows(report, patterns) {
  expect(Object.keys(patterns)).toEqual(report.rows.map(({ id }) => id));
  for (const [id, pattern] of Object.entries(patterns)) expect.soft(told(report, { full: true }), id).toMatch(pattern);
}

export function claudeCodeBox() {
  const readOnly = (serial, files) => ({ serial, file: filledDisk(serial, files), flags: ",readonly=on" });
  const disks = [
    readOnly("claude-code", { claude: programWith("---- Bun! ----", "/v1/messages", "x-api-key") }),
    readOnly("env-runner", { "environment-manager": programWith("runtime.goexit") }),
  ];
  return { init: "/lab/process_api", words: "LAB_SEALED=1 -- --listen-vsock-port 2024", disks };
}

export const CLAUDE_CODE_ROWS = {
  isolation: /This is a QEMU VM.*uname -r\n6\.1/s,
  fleet: /fleet \| Anthropic \|/,
  guest: /runs Debian.*1 CPU.*run as root/,
  software: /Perl 5\.\d+\.\d+.* are installed/,
  operator: /process_api is PID 1.*written in Rust, using tokio.*vsock port 2024/,
  seal: /claude is on a read-only disk.*Without CAP_SYS_RESOURCE/s,
  disks: /vda +2G +0 +\/ .*vdd +16M +1 +\/opt\/claude-code.*vde +16M +1 +\/opt\/env-runner/s,
  boot: /s to start init.*The harness started [\d.]+ (?:s|min) after/,
  lifecycle: /--session-mode resume/,
  durable: /Adwankar found that vda outlives/,
  memory: /Memory \| The conversation/,
  credentials: /You can read the credential file \S+credentials\.json.*written during this boot.*kind that expires/,
  harness: /claude is the harness.*built with Bun/,
  // The replica has no kit.
  kit: /^(?!.*The box gives the agent)/s,
  model: /contains \/v1\/messages.*speaks HTTP\/2.*sends api\.anthropic\.com to 192\.0\.2\.1/s,
  egress: /got out on port 443.*intercepts TLS to .*api\.anthropic\.com.*Replica Egress Gateway CA/,
  inbound: /192\.0\.2\.2 \(RFC 5737\)/,
  layout: /called a sealed operator/,
};

export function instinctBox() {
  return {
    init: "/sbin/init",
    files: { "go-daemon": programWith("runtime.goexit"), "rust-daemon": programWith(...RUST) },
  };
}

export const INSTINCT_ROWS = {
  isolation: /This is a QEMU VM/,
  fleet: /fleet \| E2B \|/,
  guest: /uid 1000.*e2b\.local.*is systemd, an ordinary init/s,
  software: /are installed.*XFCE on Xvfb/,
  operator: /Control agent \|(?=.*envd)(?=.*agent-exec-server on TCP port 8080)/,
  seal: /cannot look inside envd, but only because you are not root.*can look inside .*agent-exec-server/,
  disks: /vda +2G +0 +\/ /,
  boot: /The whole boot took/,
  lifecycle: /Adwankar reports that an E2B box ends/,
  durable: /Probably \/memory, through its git remote \(S3\)/,
  memory:
    /5 Markdown files, with 9 wiki-links.*comms, entities, knowledge, timeline and workstreams.*raw, hourly, daily and weekly.*Instinct Agent/s,
  credentials: /instinct-aws-creds.*kind that expires/,
  harness: /Harness \| None found inside/,
  kit: /about 50 namespaces/,
  model: /mentions no well-known model API.*api\.instinct\.com\/-\/api\/graphql\/tool-execute/,
  egress: /example\.com \| allowed.*not limited to HTTPS/s,
  inbound: /169\.254\.0\.21 \(link-local\).*TCP ports? 8080/,
  layout: /called a rented surface/,
};
