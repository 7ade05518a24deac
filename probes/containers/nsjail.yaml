kind: container
id: nsjail
name: nsjail
about: Google's process jail. It often leaves no name at all.
depth: 60
references:
  source: https://github.com/google/nsjail/tree/d6454b4640b6
signals:
  - id: hostname
    field: hostname
    match: [NSJAIL]
    weight: decisive
    proof: source
    says: This is nsjail's default host name
  - id: cgroup
    field: cgroup
    match: ["*/NSJAIL.*"]
    weight: decisive
    proof: source
    says: Your control group is nsjail's
  - id: pid1
    field: pid1
    match: [ns-init, nsjail]
    weight: supporting
    proof: source
    says: PID 1 is nsjail's init, which keeps nsjail's arguments
