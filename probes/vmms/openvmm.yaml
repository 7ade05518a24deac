kind: vmm
id: openvmm
name: OpenVMM
about: Microsoft's open VMM. It can offer Hyper-V's interface, on KVM too.
references:
  source: https://github.com/microsoft/openvmm/tree/1488a37b7cfe
signals:
  - id: dmi
    field: dmi
    match: [OpenVMM*]
    weight: decisive
    proof: source
    says: OpenVMM names itself in DMI
  - id: device-tree
    field: device-tree
    match: ["microsoft,openvmm"]
    weight: decisive
    proof: source
    says: OpenVMM names itself in the device tree
  - id: acpi-oem
    field: acpi-id
    match: [HVLITE*]
    weight: decisive
    proof: source
    says: OpenVMM signs its ACPI tables with its former name
