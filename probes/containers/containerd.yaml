kind: container
id: containerd
name: containerd
about: The runtime below most Kubernetes nodes, and below Docker.
depth: 25
references:
  source: https://github.com/containerd/containerd/tree/301026e58c61
signals:
  - id: cgroup
    field: cgroup
    match: ["*cri-containerd*"]
    weight: decisive
    proof: source
    says: Your control group is a containerd container's
  - id: sandbox-files
    field: mount-root
    match: ["*/io.containerd.grpc.v1.cri/sandboxes/*"]
    weight: strong
    proof: source
    says: Files are bound from containerd's pod directory
  - id: snapshotter
    field: mount-option
    match: ["*io.containerd.snapshotter.v1*"]
    weight: supporting
    proof: source
    says: The root's layers are containerd's, which Docker can use too
