import { expect, it } from "vitest";
import { reportOnTree } from "../../support/trees.ts";

const dpkg = (...packages) =>
  packages
    .map(
      ([name, version, state = "installed"]) => `Package: ${name}\nStatus: install ok ${state}\nVersion: ${version}\n`,
    )
    .join("\n");
const DPKG = "var/lib/dpkg/status";
const NODE_HEADER = "#define NODE_MAJOR_VERSION 22\n#define NODE_MINOR_VERSION 11\n#define NODE_PATCH_VERSION 0\n";

// These trees are reconstructed from each installer's layout.
it.each([
  [
    "Debian's packages",
    {
      "usr/bin/python3": { link: "python3.11" },
      "usr/bin/python3.11": "",
      "usr/bin/gcc": { link: "x86_64-linux-gnu-gcc-12" },
      "usr/bin/x86_64-linux-gnu-gcc-12": "",
      "usr/bin/chromium": "",
      [DPKG]: dpkg(
        ["python3.11-minimal", "3.11.2-6+deb12u6"],
        ["gcc", "4:12.2.0-3"],
        ["gcc-12", "12.2.0-14"],
        ["chromium", "140.0.7339.80-1~deb12u1"],
      ),
    },
    ["Python 3.11.2", "GCC 12.2.0", "Chromium 140.0.7339.80"],
  ],
  [
    "a Node in /usr/local that hides Debian's",
    {
      "usr/local/bin/node": "",
      "usr/local/include/node/node_version.h": NODE_HEADER,
      "usr/bin/node": "",
      [DPKG]: dpkg(["nodejs", "18.19.0+dfsg-6"]),
    },
    ["Node.js 22.11.0"],
  ],
  [
    "a bare binary, which the database does not describe",
    { "usr/local/bin/node": "", [DPKG]: dpkg(["nodejs", "18.19.0"]) },
    ["Node.js"],
  ],
  ["a package that was removed", { "usr/bin/ruby": "", [DPKG]: dpkg(["ruby", "1:3.1", "config-files"]) }, ["Ruby"]],
  [
    "Alpine's packages",
    { "usr/bin/node": "", "lib/apk/db/installed": "C:Q1\nP:nodejs-doc\nV:1.0-r0\n\nC:Q2\nP:nodejs\nV:22.15.1-r0\n" },
    ["Node.js 22.15.1"],
  ],
  [
    "RPM's database",
    { "usr/bin/node": "", "var/lib/rpm/rpmdb.sqlite": "\0\0C\0nodejs\x0018.20.8\x001.el9\0" },
    ["Node.js 18.20.8"],
  ],
  [
    "Go's, Java's and conda's own files",
    {
      "usr/local/bin/go": { link: "/usr/local/go/bin/go" },
      "usr/local/go/bin/go": "",
      "usr/local/go/VERSION": "go1.23.4\ntime 2024\n",
      "usr/bin/java": { link: "/usr/lib/jvm/java-17-openjdk-amd64/bin/java" },
      "usr/lib/jvm/java-17-openjdk-amd64/bin/java": "",
      "usr/lib/jvm/java-17-openjdk-amd64/release": 'JAVA_VERSION="17.0.13"\n',
      "usr/local/bin/python": { link: "/opt/conda/bin/python3.12" },
      "opt/conda/bin/python3.12": "",
      "opt/conda/conda-meta/python-dateutil-2.9.0-py_0.json": "",
      "opt/conda/conda-meta/python-3.12.8-h9e4_1_cpython.json": "",
    },
    ["Python 3.12.8", "Go 1.23.4", "Java 17.0.13"],
  ],
  [
    "a version in the path, and Playwright's browser",
    {
      "usr/local/bin/ruby": { link: "/opt/ruby-3.3.6/bin/ruby" },
      "opt/ruby-3.3.6/bin/ruby": "",
      "root/.cache/ms-playwright/chromium-1194/": "",
    },
    ["Ruby 3.3.6", "Chromium"],
  ],
  [
    "rustup's and pyenv's stand-ins",
    {
      "usr/local/bin/rustc": { link: "/usr/local/cargo/bin/rustup" },
      "usr/local/cargo/bin/rustup": "",
      "usr/local/rustup/toolchains/stable/lib/rustlib/multirust-channel-manifest.toml":
        '[pkg.rustc]\nversion = "1.83.0 (90b35a623)"',
      "usr/local/bin/python3": { link: "/root/.pyenv/shims/python3" },
      "root/.pyenv/shims/python3": "",
      "root/.pyenv/version": "3.12.10\n",
    },
    ["Python 3.12.10", "Rust 1.83.0"],
  ],
  ["a link that leads nowhere", { "usr/bin/python3": { link: "python3.9" } }, []],
])("reads the versions from %s", (_description, files, expected) => {
  const { programs } = reportOnTree(files).facts.software;
  expect(programs.map(({ name, version = "" }) => `${name} ${version}`.trim())).toEqual(expected);
});

it("names the image's base by the file that its builder leaves", () => {
  const { image } = reportOnTree({ "etc/apt/apt.conf.d/docker-clean": "", [DPKG]: "" }).facts.software;
  const date = expect.stringMatching(/^20\d\d-\d\d-\d\d$/);
  expect(image).toEqual({ base: "Docker's official base image", baseDate: date, packagesDate: date });
});
