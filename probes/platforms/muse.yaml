kind: platform
id: muse
name: Meta Muse
about: >-
  Meta's personal agent. A systemd-nspawn container inside a Cloud Hypervisor VM, entered from outside by its harness.
category: agent
date: "2026-09"
fleet: Meta
expect:
  - { vmm: cloud-hypervisor, containers: [systemd-nspawn], layout: sealed-operator }
operators: [hatch-execd]
author: Rohan Adwankar
reported:
  lifecycle: Adwankar found that these VMs are booted before they are needed, and replaced whenever Meta deploys an update.
  durable: Adwankar found that the encrypted home disk outlives the VM.
  memory: Adwankar found that the agent keeps Markdown notes, which Postgres indexes in the VM.
  credentials: >-
    Adwankar found no key to any outside service in the container, so there is little for a tricked agent to leak. There is
    only a password for the outbound proxy, which changes at each boot.
  model: Adwankar found that calls to the model go through a Unix socket that your commands cannot see.
  inbound: Adwankar found that each VM does have a public host name, which suggests that some traffic is forwarded to it.
inBrief:
  lifecycle: Pre-booted, replaced at each rollout
  durable: The encrypted home disk
  memory: Markdown, indexed by Postgres
  credentials: None that are real
  model: A Unix socket outside the container
  inbound: A public name for each VM
references:
  post: https://rohanadwankar.github.io/posts/sandbox2.html
signals:
  - id: files
    field: path
    match: [/opt/hatch, /run/hatch]
    weight: strong
    proof: published
  - id: hostname
    field: hostname
    match: [htch-runtime]
    weight: strong
    proof: published
  - id: variable
    field: env
    match: [JARVIS_FQDN]
    weight: strong
    proof: published
  - id: variables
    field: env
    match: [JARVIS_CD_CHANNEL, JARVIS_IS_ASSIGNED, JARVIS_INFERENCE_PROXY_SOCK]
    weight: supporting
    proof: published
  - id: home
    field: path
    match: [/home/hatch]
    weight: supporting
    proof: published
  - id: daemon
    field: process
    match: [hatch-execd]
    weight: supporting
    proof: published
  - id: proxy
    field: hosts
    match: [hatch-egress-proxy]
    weight: supporting
    proof: published
  - id: disks
    field: disk
    match: [opt_hatch]
    weight: supporting
    proof: published
  - id: gateway
    field: ca
    match: ["*Hatch Sandbox Egress CA*"]
    weight: supporting
    proof: published
