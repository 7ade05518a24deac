kind: vmm
id: dragonball
name: Dragonball
about: The VMM built into Kata Containers. Its default boot line is old Firecracker's, word for word.
minimal: true
references:
  source: https://github.com/kata-containers/kata-containers/tree/7c6ba40c54ea/src/dragonball
signals:
  - id: virtio-vendor
    field: virtio-vendor
    match: ["0xdbfcdb??"]
    weight: decisive
    proof: source
    says: The virtio devices have Dragonball's vendor id
  - id: mp-table
    field: log
    match: ["MPTABLE: OEM ID: ALICLOUD"]
    weight: decisive
    proof: source
    says: Dragonball signs its MP table
  - id: slots
    field: mmio
    match: ["8K@0xc0000000"]
    weight: strong
    proof: published
    says: Dragonball's first device is at this memory address, a page below Firecracker's
  - id: small-slots
    field: mmio
    match: ["4K@0xc0000000"]
    weight: shared
    proof: published
    says: Dragonball's first device can be at this memory address, at the 3 GiB boundary that other VMMs choose too
  - id: rund
    field: acpi-id
    match: [RUND]
    weight: shared
    proof: source
    says: The ACPI table id is that of Dragonball's confidential boot
  - id: alibaba
    field: acpi-id
    match: [ALICLD]
    weight: shared
    proof: source
    says: The ACPI OEM id is that of Dragonball's confidential boot
combinations:
  - all: [rund, alibaba]
    confidence: high
