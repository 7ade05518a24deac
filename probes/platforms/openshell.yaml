kind: platform
id: openshell
name: NVIDIA OpenShell
about: A supervisor that confines an agent, in a container, a pod or a VM.
category: provider
date: "2026-08"
fleet: whoever runs it
expect:
  - { layout: resident-harness }
operators: [openshell-sandbox]
references:
  source: https://github.com/NVIDIA/OpenShell/tree/2f7fb65591ee/crates
signals:
  - id: supervisor
    field: path
    match: [/opt/openshell/bin/openshell-sandbox]
    weight: strong
    proof: source
  - id: variable
    field: env
    match: [OPENSHELL_SANDBOX]
    weight: supporting
    proof: source
  - id: certificate
    field: ca
    match: ["*OpenShell Sandbox CA*"]
    weight: supporting
    proof: deduced
combinations:
  - all: [variable, certificate]
    confidence: medium
