kind: platform
id: e2b
name: E2B
about: >-
  A sandbox provider on Firecracker. Others copy its addresses and ship its daemon, envd, so neither an address nor what
  envd alone produces names it.
category: provider
date: "2026-08"
fleet: E2B
expect:
  - { vmm: firecracker, layout: rented-surface }
operators: [envd]
author: Rohan Adwankar
reported:
  lifecycle: Adwankar reports that an E2B box ends at a timeout, and starts either cold or from a snapshot.
inBrief:
  lifecycle: Ends at a timeout
references:
  source: https://github.com/e2b-dev/infra/tree/54693ff353d2
  post: https://rohanadwankar.github.io/posts/platforms.html
  agentenv: https://github.com/kvcache-ai/AgentENV/tree/e3dcc6a5ea3f/tools-image
  cube: https://github.com/TencentCloud/CubeSandbox/blob/1ef7499e12bc/docker/Dockerfile.cube-base
signals:
  - id: files
    field: path
    match: [/.e2b]
    weight: strong
    proof: published
    reference: post
  - id: hostname
    field: hostname
    match: [e2b.local]
    weight: strong
    proof: published
    reference: post
  - id: variable
    field: env
    match: [E2B_SANDBOX]
    weight: supporting
    proof: source
  - id: variables
    field: env
    match: [E2B_SANDBOX_ID, E2B_TEMPLATE_ID, E2B_EVENTS_ADDRESS]
    weight: supporting
    proof: source
  - id: daemon
    field: process
    match: [envd]
    weight: supporting
    proof: source
  - id: daemon-files
    field: path
    match: [/run/e2b/.E2B_SANDBOX]
    weight: supporting
    proof: source
  - id: events
    field: hosts
    match: [events.e2b.local]
    weight: supporting
    proof: source
  - id: certificate
    field: ca
    match: ["*e2b-ca.crt"]
    weight: supporting
    proof: source
  - id: address
    field: network
    match: ["169.254.0.21"]
    weight: shared
    proof: published
  - id: switched-off
    field: env
    match: [E2B_SANDBOX=false]
    weight: against
    proof: source
    says: envd was told that it is not on Firecracker
  - id: agentenv
    field: path
    match: [/agentenv]
    weight: against
    proof: source
    reference: agentenv
    says: AgentENV ships envd too
  - id: cubesandbox
    field: path
    match: [/usr/local/bin/cube-entrypoint.sh]
    weight: against
    proof: source
    reference: cube
    says: CubeSandbox ships envd too
combinations:
  - all: [variable, variables]
    confidence: medium
