# What a tear-down lists as installed. No program is run to ask for its version.

# Each is found by one of its `commands` on the PATH. Its version comes from one of these:
# - the entry for one of its `packages` in dpkg's, apk's, RPM's or conda's database;
# - one of its `versionFiles`, which start from the folder above the program's own, and each have a pattern;
# - a version in the program's real path, as in /opt/ruby/3.3.6/bin/ruby.
# PROGRAM stands for the real program's name, and NUMBER for the number at the end of that.
runtimes:
  - name: Node.js
    commands: [node, nodejs]
    packages: [nodejs, nodejs-current]
    versionFiles:
      include/node/node_version.h: 'NODE_MAJOR_VERSION (\d+)\s+#define NODE_MINOR_VERSION (\d+)\s+#define NODE_PATCH_VERSION (\d+)'
  - name: Python
    commands: [python3, python]
    packages: [PROGRAM-minimal, PROGRAM, python3, python]
    versionFiles:
      include/PROGRAM/patchlevel.h: 'PY_VERSION\s+"([\w.]+)\+?"'
      # pyenv's choice for its shims
      version: '^(\d+\.\d+\.\d+)$'
  - name: Go
    commands: [go]
    packages: [go, golang-bin]
    versionFiles: { VERSION: '^go([\w.]+)' }
  - name: Rust
    commands: [rustc]
    packages: [rustc, rust]
    versionFiles:
      ../.rustup/toolchains/*/lib/rustlib/multirust-channel-manifest.toml: &rustc '^\[pkg\.rustc\]\nversion = "([\d.]+)'
      ../rustup/toolchains/*/lib/rustlib/multirust-channel-manifest.toml: *rustc
  - name: Java
    commands: [java]
    packages: [openjdk]
    versionFiles: { release: 'JAVA_VERSION="([\w.]+)"' }
  - { name: Ruby, commands: [ruby], packages: [PROGRAM, ruby] }
  - { name: PHP, commands: [php], packages: [PROGRAM-cli, PROGRAM, php-cli] }
  - { name: Perl, commands: [perl], packages: [perl-base, perl-interpreter, perl] }
  - { name: .NET, commands: [dotnet], packages: [dotnet-host] }
  - { name: Bun, commands: [bun], packages: [bun] }
  - { name: Deno, commands: [deno], packages: [deno] }
  - { name: R, commands: [R], packages: [r-base-core, R-core, R, r-base] }
  - { name: GCC, commands: [gcc], packages: [gcc-NUMBER, gcc] }
browsers:
  - { name: Chromium, commands: [chromium, chromium-browser], packages: [chromium] }
  - { name: Chrome, commands: [google-chrome, google-chrome-stable], packages: [google-chrome-stable] }
  - { name: Firefox, commands: [firefox, firefox-esr], packages: [firefox-esr, firefox] }
containerTools:
  - { name: Docker, commands: [docker], packages: [docker-ce-cli, docker.io, docker-cli, docker] }
  - { name: Podman, commands: [podman], packages: [podman] }

# The names of running browsers.
browserPrograms:
  [
    chrome,
    chromium,
    chromium-browser,
    "google-chrome*",
    chrome-headless-shell,
    headless_shell,
    msedge,
    brave,
    "firefox*",
  ]
# Playwright and Puppeteer keep their own browsers in these, in folders such as `chromium-1194`.
browserFolders: [~/.cache/ms-playwright, ~/.cache/puppeteer, /ms-playwright, /opt/pw-browsers]

# What made the image, by a file that it leaves behind. The file's date is then the date of the image's base.
imageBuilders:
  /etc/apt/apt.conf.d/docker-clean: Docker's official base image
  /etc/cloud/build.info: Ubuntu's cloud image
  /etc/image-id: Amazon's image
  /etc/apko.json: an image that apko built
  /root/buildinfo: Red Hat's base image
