kind: platform
id: smolvm
name: smolvm
about: Local microVMs on libkrun.
category: local
date: "2026-08"
fleet: the user, on their own machine
expect:
  - { vmm: libkrun }
references:
  source: https://github.com/smol-machines/smolvm/tree/a5df500118e2/crates
signals:
  - id: files
    field: path
    match: [/run/smolvm/init, /run/smolvm/forkpoint, /run/smolvm/published-sockets]
    weight: strong
    proof: source
  - id: kernel
    field: kernel-version
    match: ["*root@libkrunfw*"]
    weight: shared
    proof: deduced
combinations:
  - all: [files, kernel]
    confidence: high
