kind: container
id: oci
name: an OCI runtime
about: >-
  A container made by runc or its like, whose engine left no name. Firejail and systemd's services cover the same paths,
  and /proc/kallsyms with them.
depth: 45
yieldsTo:
  [docker, podman, containerd, cri-o, kubernetes, lxc, systemd-nspawn, sysbox, gvisor, kata, apple-container, firejail]
references:
  source: https://github.com/opencontainers/runc/blob/main/libcontainer/specconv/example.go
  systemd: https://github.com/systemd/systemd/blob/main/src/basic/virt.c
signals:
  - id: masks
    field: mount-point
    match: [/proc/kcore, /proc/keys, /proc/timer_list, /sys/firmware]
    except: [/proc/kallsyms]
    weight: strong
    proof: guest
    says: Container runtimes mount over this path to hide it
  - id: read-only-proc
    field: mount-point
    match: [/proc/sys, /proc/bus]
    weight: shared
    proof: guest
    says: Part of /proc is mounted again, read-only
  - id: named
    field: container-name
    match: [oci, container-other]
    weight: supporting
    proof: source
    reference: systemd
    says: systemd sees a container that it cannot name
  - id: own-pids
    field: namespace
    match: [pid=child]
    weight: shared
    proof: guest
    says: You are in a PID namespace of your own
  - id: whole-kernel
    field: namespace
    match: [pid=initial]
    weight: against
    proof: deduced
    says: You see the whole kernel's processes, as a hardened service does
combinations:
  - all: [masks, read-only-proc, own-pids]
    confidence: high
