kind: platform
id: gondolin
name: Gondolin
about: Local microVMs for agents, on QEMU or libkrun, whose files and network the host provides.
category: local
date: "2026-05"
fleet: the user, on their own machine
expect:
  - { layout: rented-surface }
operators: [sandboxd]
references:
  source: https://github.com/earendil-works/gondolin/tree/8a8b762d8ed5
signals:
  - id: boot-line
    field: cmdline
    match: [sandboxfs.mount=*]
    weight: strong
    proof: source
  - id: files
    field: path
    match: [/etc/gondolin/mitm, /etc/gondolin/listeners]
    weight: strong
    proof: source
  - id: certificate
    field: ca
    match: ["*gondolin-mitm-ca*"]
    weight: supporting
    proof: source
