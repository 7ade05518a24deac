import { chmodSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { classifyCredential } from "../src/formats/credential-file.ts";
import { readLinkage } from "../src/formats/elf.ts";
import { sudoRights, withAliases } from "../src/formats/sudoers.ts";
import { namedSecrets } from "../src/redact/named-secrets.ts";
import { guestscope, tree } from "./support/cli.ts";
import { reportOn } from "./support/fixtures.ts";

const filler = (length) => "a1B2".repeat(length).slice(0, length);
const jwt = (claims) => `eyJhbGciOiJub25lIn0.${Buffer.from(JSON.stringify(claims)).toString("base64url")}.sig`;

describe("a credential is classed by its form", () => {
  it.each([
    [`github.com:\n  oauth_token: gho_${filler(36)}`, "github-token", "long-lived"],
    [`https://oauth2:glpat-${filler(20)}@gitlab.example`, "gitlab-token", "long-lived"],
    [`https://x-access-token:ghs_${filler(36)}@github.com`, "github-app-token", "short-lived"],
    [`{"OPENAI_API_KEY":"sk-proj-${filler(40)}"}`, "openai-key", "long-lived"],
    ['{"auths":{"r.example":{"auth":"dXNlcjpwYXNz"}}}', "registry-login", "long-lived"],
    [`users:\n- user:\n    client-key-data: ${filler(60)}`, "private-key", "long-lived"],
    ["machine h.example login ada password hunter22", "password", "long-lived"],
    [jwt({ iat: 1e9, exp: 1e9 + 3600 }), "jwt", "short-lived"],
    [jwt({ iat: 1e9, exp: 1e9 + 365 * 86400 }), "jwt", "long-lived"],
    [jwt({ sub: "never expires" }), "jwt", "long-lived"],
    ['{"accessToken":"x","expiresAt":1,"refreshToken":"abc"}', "refresh-token", "long-lived"],
    ['{"accessToken":"x","expiresAt":1,"refreshToken":null}', undefined, "short-lived"],
    ['{"credsStore":"desktop"}', undefined, "unknown"],
  ])("%s", (text, kind, lifetime) => expect(classifyCredential(text)).toEqual({ kinds: kind ? [kind] : [], lifetime }));

  it("and one of no known form is not taken to be short-lived", () => {
    const { uncheckedFindings } = reportOn("rented", {
      credentials: "path=/root/.netrc readable=yes lifetime=unknown",
    });
    expect(uncheckedFindings).toContainEqual({ id: "credential-long-lived", severity: "high" });
  });

  it("and Bedrock's variable counts", () => {
    expect(reportOn("rented", { environment: "AWS_BEARER_TOKEN_BEDROCK" }).facts.credentialVariables).toHaveLength(1);
  });
});

it.each([
  [`Environment=DB_PASSWORD=${filler(12)} LOG=info`, [{ name: "DB_PASSWORD" }]],
  [`Environment="A=1" "LLM=sk-ant-api03-${filler(30)}"`, [{ name: "LLM", kind: "anthropic-key" }]],
  [`export SERVICE_TOKEN='${filler(16)}'`, [{ name: "SERVICE_TOKEN" }]],
  [`<password>${filler(12)}</password>`, [{ name: "password" }]],
  [`index-url = https://ada:${filler(12)}@packages.example/simple`, [{ name: "index-url", kind: "password" }]],
  [`ExecStart=/bin/opd ghp_${filler(36)}`, [{ kind: "github-token" }]],
  ["API_KEY=$FROM_VAULT\nTOKEN_FILE=/run/token\nSECRET=changeme-now\nMAX_TOKENS=100000000\nAUTH=none", []],
  ['{"apiKeyHelper":"/bin/get-key","env_key":"OPENAI_API_KEY","tokenExpiresAt":"2026-01-01T00:00:00Z"}', []],
])("finds the secrets in %j by name", (text, secrets) => {
  expect(namedSecrets(text)).toMatchObject(secrets);
  expect(JSON.stringify(namedSecrets(text))).not.toContain("a1B2");
});

it.each([
  ["ada ALL=(ALL) NOPASSWD: ALL", [{ command: "ALL", needsPassword: false }]],
  [
    "%staff ALL = (root) /usr/bin/apt update, \\\n /bin/ls",
    ["/usr/bin/apt", "/bin/ls"].map((command) => ({ command, needsPassword: true })),
  ],
  [
    "ada ALL=(ALL) /bin/a, NOPASSWD: /bin/b, (bob, eve) /bin/c, !/bin/d, PASSWD:/bin/e",
    Object.entries({ a: true, b: false, c: false, e: true }).map(([name, needsPassword]) => ({
      command: `/bin/${name}`,
      needsPassword,
    })),
  ],
  ["User_Alias OPS = bob, %staff\nOPS ALL=(ALL:ALL) ALL # all of it", [{ command: "ALL", needsPassword: true }]],
  ["#1000 ALL=ALL", [{ command: "ALL", needsPassword: true }]],
  ["root ALL=(ALL:ALL) ALL\n%sudo ALL=(ALL) ALL\n# ada ALL=ALL\nDefaults:ada env_keep=X\nALL,!ada ALL=ALL", []],
])("reads the sudo rule %j", (text, rights) => {
  expect(sudoRights(text, withAliases(["ada", "#1000", "%staff"], text))).toEqual(rights);
});

it("reads no libraries from a cut or hostile ELF header", () => {
  const hostile = Buffer.concat([Buffer.from("\x7fELF\x02\x01", "latin1"), Buffer.alloc(200, 0xff)]);
  for (const length of [0, 6, 63, 64, 206]) {
    const readAt = (at, most) => hostile.subarray(0, length).subarray(at, at + most);
    expect(readLinkage(readAt)).toEqual({ needed: [], folders: [] });
  }
});

describe("in a tree", () => {
  const scanned = (files, modes = {}) => {
    const root = tree({
      "proc/self/status": "Uid:\t1000\t1000\nGid:\t1000\t1000\nGroups:\t6 100\nCpus_allowed_list:\t0-1,4\n",
      ...files,
    });
    for (const [path, mode] of Object.entries(modes)) chmodSync(join(root, path), mode);
    return guestscope(["--root", root, "--format", "json"]).json();
  };

  it("a packaged name excuses a setuid program only in the system's own folders", () => {
    const modes = { "usr/bin/su": 0o4755, "usr/local/bin/su": 0o4755, "usr/bin/dash": 0o2755, "usr/bin/ls": 0o755 };
    const { findings } = scanned(Object.fromEntries(Object.keys(modes).map((path) => [path, ""])), modes);
    expect(findings.find(({ id }) => id === "unusual-set-id").subjects).toEqual(["/usr/local/bin/su", "/usr/bin/dash"]);
  });

  const subjectsOf = (id, ...given) => scanned(...given).findings.find((finding) => finding.id === id)?.subjects;
  const SERVICE = {
    "proc/1/stat": "1 (keeper) S 0 1 1 0 -1 0",
    "proc/1/cmdline": "/opt/keeper\0",
    "proc/1/status": "Uid:\t0\t0\t0\t0\n",
    "opt/keeper": "",
  };

  it("nor does it excuse one that anyone can write", () => {
    expect(subjectsOf("unusual-set-id", { "usr/bin/su": "" }, { "usr/bin/su": 0o4777 })).toEqual(["/usr/bin/su"]);
  });

  it("a sudo rule counts in an included file, which may include the first again", () => {
    const files = {
      "etc/sudoers": "@include sudoers.local",
      "etc/sudoers.local": "#include /etc/sudoers\n#1000 ALL=NOPASSWD: /bin/sh",
    };
    expect(subjectsOf("sudo-rights", files)).toEqual(["/etc/sudoers.local:/bin/sh:NOPASSWD"]);
  });

  it("every service relies on the files that make one root", () => {
    const files = { ...SERVICE, "etc/passwd": "", "etc/group": "" };
    expect(subjectsOf("writable-service-file", files, { "etc/passwd": 0o666 })).toEqual(["/etc/passwd"]);
  });

  it("a datagram socket is judged too, and so is a stranger among systemd's", () => {
    const paths = ["run/systemd/notify", "run/systemd/keeper.sock"];
    const root = tree({
      "proc/net/unix": paths.map((path) => `0: 2 0 00000000 0002 01 9 /${path}`).join("\n"),
      ...Object.fromEntries(paths.map((path) => [path, ""])),
    });
    const { lines } = guestscope(["--root", root, "--save", "-"]).json().sources["socket-files"];
    const open = lines.map((line) => line.replace(/uid=\d+ mode=\d+/, "uid=0 mode=666")).join("\n");
    expect(reportOn("gate", { "socket-files": open }).findings).toContainEqual(
      expect.objectContaining({ id: "open-socket", subjects: ["/run/systemd/keeper.sock"] }),
    );
  });

  it("a user who may change its uid is as good as root", () => {
    const status = { "proc/self/status": "Uid:\t1000\t1000\nCapEff:\t0000000000000480\n" };
    expect(subjectsOf("privileged-capability", status)).toEqual(["CAP_SETUID"]);
  });

  it("only the privileged groups that we are in are kept", () => {
    const { facts } = scanned({ "etc/group": "disk:x:6:\ndocker:x:999:\nprivate-team:x:100:\n" });
    expect(facts.access.privilegedGroups).toEqual(["disk"]);
  });

  it("the tightest control group above us sets each limit", () => {
    const { limits } = scanned({
      "proc/self/cgroup": "0::/pod/box\n",
      "sys/fs/cgroup/pod/memory.max": "1000\n",
      "sys/fs/cgroup/pod/box/memory.max": "2000\n",
      "sys/fs/cgroup/pod/box/cpu.max": "50000 100000\n",
      "sys/fs/cgroup/pod/box/pids.max": "max\n",
    }).facts.access;
    expect(limits).toEqual({ memoryBytes: 1000, cpus: 0.5, allowedCpus: 3 });
  });

  it("and so does a version 1 group, whose largest number means none", () => {
    const { limits } = scanned({
      "proc/self/cgroup": "4:cpu,cpuacct:/docker/x\n3:memory:/docker/x\n2:pids:/docker/x\n",
      "sys/fs/cgroup/memory/memory.limit_in_bytes": "9223372036854771712\n",
      "sys/fs/cgroup/cpu/cpu.cfs_quota_us": "200000\n",
      "sys/fs/cgroup/cpu/cpu.cfs_period_us": "100000\n",
      "sys/fs/cgroup/pids/pids.max": "64\n",
    }).facts.access;
    expect(limits).toEqual({ cpus: 2, processes: 64, allowedCpus: 3 });
  });
});
