kind: platform
id: cubesandbox
name: CubeSandbox
about: Tencent's self-hosted sandboxes, on its fork of Cloud Hypervisor. They ship E2B's daemon.
category: provider
date: "2026-05"
fleet: whoever runs it
expect:
  - { vmm: cloud-hypervisor, layout: rented-surface }
operators: [envd]
references:
  source: https://github.com/TencentCloud/CubeSandbox/tree/1ef7499e12bc
signals:
  - id: dmi
    field: dmi
    match: [Cube Hypervisor*, cube-hypervisor]
    weight: strong
    proof: source
  - id: share
    field: mount-source
    match: [cubeShared]
    weight: strong
    proof: source
  - id: entrypoint
    field: path
    match: [/usr/local/bin/cube-entrypoint.sh]
    weight: supporting
    proof: source
  - id: address
    field: network
    match: ["169.254.68.6"]
    weight: shared
    proof: source
