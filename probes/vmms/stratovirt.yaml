kind: vmm
id: stratovirt
name: StratoVirt
about: openEuler's VMM, with a standard machine and a minimal one.
minimal: true
references:
  source: https://github.com/openeuler-mirror/stratovirt/tree/d5b320371f25
signals:
  - id: dmi
    field: dmi
    match: [StratoVirt*]
    weight: decisive
    proof: source
    says: StratoVirt names itself in DMI
  - id: acpi-oem
    field: acpi-id
    match: [STRATO]
    weight: decisive
    proof: source
    says: StratoVirt signs its ACPI tables
  - id: mp-table
    field: log
    match: ["MPTABLE: OEM ID: STRATO"]
    weight: decisive
    proof: source
    says: StratoVirt signs its MP table
  - id: slots
    field: mmio
    match: ["512@0xf0100000"]
    weight: strong
    proof: source
    says: The first device of its minimal machine is at this memory address
