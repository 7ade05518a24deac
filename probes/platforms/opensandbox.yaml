kind: platform
id: opensandbox
name: OpenSandbox
about: Alibaba's self-hosted sandboxes. It copies its executor into any image.
category: provider
date: "2026-06"
fleet: whoever runs it
expect:
  - { layout: rented-surface }
operators: [/opt/opensandbox/execd]
references:
  source: https://github.com/alibaba/OpenSandbox/blob/4db3a993c6a7/server/opensandbox_server/services/docker/runtime.py
signals:
  - id: files
    field: path
    match: [/opt/opensandbox/execd, /opt/opensandbox/bootstrap.sh]
    weight: strong
    proof: source
  - id: executor
    field: process
    match: [/opt/opensandbox/execd]
    weight: supporting
    proof: source
