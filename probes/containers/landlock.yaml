kind: container
id: landlock
name: Landlock
about: Rules that a process puts on itself and its children, to limit the files that they open. It needs no namespace.
depth: 80
references:
  docs: https://docs.kernel.org/userspace-api/landlock.html
signals:
  - id: read
    field: refusal
    match: ["read-refused *"]
    weight: strong
    proof: guest
    says: Its mode lets you read this, but opening it is refused
  - id: write
    field: refusal
    match: ["write-refused *"]
    weight: strong
    proof: guest
    says: Its mode lets you write here, but trying it is refused
  - id: process
    field: refusal
    match: ["process-closed *"]
    weight: strong
    proof: guest
    says: A process of your own user is closed to you, as all are outside a Landlock domain
  - id: unexplained
    field: refusal
    match: ["unexplained *"]
    weight: supporting
    proof: deduced
    says: Something refuses what the permissions allow, though it need not be Landlock
combinations:
  - all: [read, process]
    confidence: high
  - all: [write, process]
    confidence: high
