kind: platform
id: agentenv
name: AgentENV
about: Self-hosted sandboxes on Firecracker, with E2B's daemon and address.
category: provider
date: "2026-08"
fleet: whoever runs it
expect:
  - { vmm: firecracker, layout: rented-surface }
operators: [envd]
references:
  source: https://github.com/kvcache-ai/AgentENV/tree/e3dcc6a5ea3f/tools-image
signals:
  - id: files
    field: path
    match: [/agentenv/envd, /agentenv/pivot-init]
    weight: strong
    proof: source
  - id: daemon
    field: process
    match: [/agentenv/envd]
    weight: strong
    proof: source
  - id: tools
    field: mount-point
    match: [/agentenv]
    weight: supporting
    proof: source
