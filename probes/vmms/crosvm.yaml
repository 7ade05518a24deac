kind: vmm
id: crosvm
name: crosvm
about: The VMM of ChromeOS and Android, from which Firecracker was forked.
minimal: true
references:
  source: https://github.com/google/crosvm/tree/f1e797a68dad
signals:
  - id: dmi
    field: dmi
    match: [crosvm, ChromiumOS crosvm]
    weight: decisive
    proof: guest
    says: crosvm names itself in DMI
  - id: acpi-oem
    field: acpi-id
    match: [CROSVM*]
    weight: decisive
    proof: guest
    says: crosvm signs its ACPI tables
  - id: mp-table
    field: log
    match: ["MPTABLE: OEM ID: CROSVM"]
    weight: decisive
    proof: source
    says: crosvm signs its MP table
  - id: virtio-vendor
    field: virtio-vendor
    match: ["0x4d565243"]
    weight: decisive
    proof: source
    says: The vendor id of the virtual devices spells CRVM in ASCII, read from its last byte
  - id: arm-uart
    field: device-tree
    match: [U6_16550A@*]
    weight: shared
    proof: source
    says: The serial port is where crosvm and kvmtool both put it
