kind: container
id: kata
name: Kata Containers
about: Runs each pod in a VM of its own. The VMM is a separate question.
depth: 28
ownKernel: true
references:
  source: https://github.com/kata-containers/kata-containers/tree/7c6ba40c54ea/src/runtime/virtcontainers
  guest: https://github.com/kata-containers/kata-containers/blob/00552864fa88/src/runtime/virtcontainers/kata_agent.go
signals:
  - id: boot-line
    field: cmdline
    match: [systemd.unit=kata-containers.target, agent.log_vport=*]
    weight: decisive
    proof: published
    says: The boot line starts Kata's agent
  - id: share
    field: mount-source
    match: [kataShared]
    weight: decisive
    proof: published
    says: Kata shares files from the host under this name
  - id: guest-mounts
    field: mount-point
    match: [/run/kata-containers/sandbox/*, /run/kata-containers/shared/containers]
    weight: strong
    proof: source
    reference: guest
    says: Kata mounts these inside its VM, and others on the host
  - id: agent
    field: cmdline
    match: [agent.*]
    weight: supporting
    proof: published
    says: This kernel parameter is for Kata's agent
  - id: tuning
    field: cmdline
    match: [cryptomgr.notests, scsi_mod.scan=none]
    weight: shared
    proof: published
    says: Kata usually passes this kernel parameter
combinations:
  - all: [agent, tuning]
    confidence: medium
