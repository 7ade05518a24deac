kind: platform
id: codex-cli
name: Codex CLI sandbox
about: The jail that the Codex CLI puts around commands, with bubblewrap or, in older builds, Landlock.
category: local
date: "2026-09"
fleet: the user, on their own machine
expect:
  - { layout: local-wrapper }
references:
  source: https://github.com/openai/codex/tree/10f0edb1/codex-rs/linux-sandbox
signals:
  - id: variable
    field: env
    match: [CODEX_SANDBOX_NETWORK_DISABLED]
    weight: supporting
    proof: source
    says: Codex sets this variable, and so do sandboxes that are built from its code
  - id: pid1
    field: pid1
    match: [codex-linux-sandbox, "bwrap * --apply-seccomp-then-exec", "bwrap */codex-linux-sandbox"]
    weight: strong
    proof: source
    says: PID 1 is Codex's launcher, or a bubblewrap that runs it
  - id: parent
    field: ancestor
    match: [codex-linux-sandbox]
    weight: strong
    proof: deduced
    says: Codex's launcher started you
  - id: launcher
    field: process
    match: [codex-linux-sandbox]
    weight: supporting
    proof: source
