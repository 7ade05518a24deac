kind: platform
id: instinct
name: Instinct
about: A personal agent that rents E2B boxes. Its harness stays outside, and its memory is a git repository.
category: agent
date: "2026-09"
fleet: E2B
expect:
  - { vmm: firecracker, layout: rented-surface }
provider: e2b
operators: [agent-exec-server, tools __internal_daemon]
credentials: [/etc/instinct-aws-creds]
author: Rohan Adwankar
reported:
  fleet: Adwankar concludes that Instinct runs no fleet of its own, and rents these machines from E2B.
  kit: >-
    Adwankar found that the agent's tools are not MCP servers. They are one command, `tools`, with about 50 namespaces
    such as Gmail, Slack and payments. One of them leases a cloud browser that keeps the user's logins, so no cookie or
    password enters the box.
  durable: Adwankar found that the disk is thrown away with the VM. What lasts is the agent's memory, which is kept elsewhere.
  memory: >-
    Adwankar found that the notes refer to each other by wiki-links, and that the timeline is summarised more coarsely
    as it ages. The whole repository goes to S3 as one git bundle for each user, so a new box can carry on from an old one.
  credentials: >-
    Adwankar found that its keys come from STS, the AWS service for temporary credentials. They soon expire, so a leaked
    key stops working by itself.
  model: >-
    Adwankar searched Instinct's own programs, `agent-exec-server` and `tools`, for the names of models and their APIs, and
    found none. So the model is probably called from Instinct's backend. Commands run in the box, while `tools` passes
    calls for Instinct's own tools back to `api.instinct.com` as GraphQL.
  inbound: Adwankar reports that only Instinct's backend connects in.
inBrief:
  kit: About 50 namespaces of tools
  credentials: Short-lived STS keys
  model: None; tool calls leave as GraphQL
  inbound: Only the backend
references:
  post: https://rohanadwankar.github.io/posts/platforms.html
signals:
  - id: files
    field: path
    match: [/etc/instinct-aws-creds, /usr/local/bin/agent-exec-server]
    weight: strong
    proof: published
  - id: backend
    field: process
    match: ["* https://api.instinct.com*"]
    weight: strong
    proof: published
  - id: author
    field: git
    match: ["*@instinct.com*", "s3://instinct-*"]
    weight: strong
    proof: published
  - id: exec-server
    field: process
    match: [agent-exec-server, tools __internal_daemon]
    weight: supporting
    proof: published
  - id: vault
    field: path
    match: [/memory/.git]
    weight: shared
    proof: published
