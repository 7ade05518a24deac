kind: container
id: docker
name: Docker
about: >-
  The Docker engine. /.dockerenv alone proves nothing, since it survives in exported images and in VM disks made from
  them.
depth: 35
references:
  source: https://github.com/moby/moby/tree/b985e2313a86/daemon
  systemd: https://github.com/systemd/systemd/blob/main/src/basic/virt.c
signals:
  - id: bind-mounts
    field: mount-root
    match: ["*/containers/<id>/hostname", "*/containers/<id>/hosts", "*/containers/<id>/resolv.conf"]
    weight: decisive
    proof: deduced
    says: Docker binds these files from its own directory
  - id: cgroup
    field: cgroup
    match: [/docker/<id>*, "*/docker-<id>.scope*"]
    weight: decisive
    proof: published
    says: Your control group is a Docker container's
  - id: cgroup-mount
    field: mount-root
    match: [/docker/<id>, "*/docker-<id>.scope"]
    weight: decisive
    proof: published
    says: The control group mount is rooted in a Docker container's
  - id: overlay
    field: mount-option
    match: [upperdir=*/docker/*, lowerdir=*/docker/*]
    weight: strong
    proof: source
    says: The root's layers are in Docker's directory
  - id: named
    field: container-name
    match: [docker]
    weight: strong
    proof: published
    reference: systemd
    says: systemd calls this Docker, from a marker that can be stale
  - id: apparmor
    field: security-label
    match: [docker-default*]
    weight: strong
    proof: source
    says: Docker's AppArmor profile confines you
  - id: init
    field: pid1
    match: [docker-init]
    weight: strong
    proof: source
    says: PID 1 is Docker's reaper
  - id: marker
    field: path
    match: [/.dockerenv]
    weight: supporting
    proof: guest
    says: Docker leaves this file, and it outlives the container
  - id: id-hostname
    field: hostname
    match: ["[0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f]"]
    weight: shared
    proof: published
    says: The host name looks like a container id
  - id: whole-kernel
    field: namespace
    match: [pid=initial]
    weight: against
    proof: guest
    says: You see the whole kernel's processes, so the marker is probably stale
combinations:
  - all: [marker, id-hostname]
    confidence: medium
