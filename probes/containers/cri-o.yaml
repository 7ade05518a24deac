kind: container
id: cri-o
name: CRI-O
about: A runtime for Kubernetes nodes. It shares Podman's storage and marker file.
depth: 25
references:
  source: https://github.com/cri-o/cri-o/blob/09a0030e7555/internal/config/cgmgr/cgmgr_linux.go
signals:
  - id: cgroup
    field: cgroup
    match: ["*/crio-<id>*"]
    weight: decisive
    proof: source
    says: Your control group is a CRI-O container's
