kind: container
id: firejail
name: Firejail
about: A setuid jail for desktop programs. It covers the same paths as an OCI runtime.
depth: 60
references:
  source: https://github.com/netblue30/firejail/tree/19550fadd9ad/src/firejail
signals:
  - id: variable
    field: env
    match: [container=firejail]
    weight: strong
    proof: source
    says: Firejail sets this variable
  - id: pid1
    field: pid1
    match: [firejail]
    weight: strong
    proof: deduced
    says: PID 1 is Firejail
  - id: own-pids
    field: namespace
    match: [pid=child]
    weight: shared
    proof: deduced
    says: You are in a PID namespace of your own
combinations:
  - all: [variable, own-pids]
    confidence: high
