kind: vmm
id: kvmtool
name: kvmtool
about: A small KVM host tool from the kernel community, also called lkvm.
minimal: true
references:
  source: https://github.com/kvmtool/kvmtool/tree/b48735e5d562
signals:
  - id: virtio-vendor
    field: virtio-vendor
    match: ["0x4d564b4c"]
    weight: decisive
    proof: source
    says: The vendor id of the virtual devices spells LKVM in ASCII, read from its last byte
  - id: mp-table
    field: log
    match: ["MPTABLE: OEM ID: KVMCPU00"]
    weight: decisive
    proof: published
    says: kvmtool signs its MP table
  - id: no-acpi
    field: cmdline
    match: [noacpi]
    weight: shared
    proof: guest
    says: This kernel parameter is one of kvmtool's defaults
  - id: pci-conf
    field: cmdline
    match: [pci=conf1]
    weight: shared
    proof: guest
    says: This kernel parameter is one of kvmtool's defaults
  - id: keyboard
    field: cmdline
    match: [i8042.direct=1]
    weight: shared
    proof: guest
    says: This kernel parameter is one of kvmtool's defaults
  - id: pci-subsystem
    field: pci
    match: ["subsystem 1af4:004?"]
    weight: shared
    proof: guest
    says: The virtio devices have kvmtool's subsystem ids
combinations:
  - all: [no-acpi, pci-conf, keyboard, pci-subsystem]
    confidence: high
    says: kvmtool's boot line and its devices agree
  - all: [no-acpi, pci-conf, keyboard]
    confidence: medium
    says: This is how kvmtool starts every x86 boot line
