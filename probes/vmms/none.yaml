kind: vmm
id: none
name: no hypervisor
about: Evidence of bare metal. On arm64 the processor has no hypervisor flag, so the answer there usually stays unknown.
references:
  systemd: https://github.com/systemd/systemd/blob/main/src/basic/virt.c
  kernel: https://github.com/torvalds/linux/blob/019abbc87025/arch/x86/kernel/paravirt.c
  board: https://github.com/jblance/mpp-solar/issues/9
signals:
  - id: ec2-metal
    field: dmi
    match: ["*.metal", "*.metal-*"]
    weight: strong
    proof: published
    says: DMI names an EC2 metal instance
  - id: raspberry-pi
    field: device-tree
    match: [Raspberry Pi * Rev *]
    weight: strong
    proof: published
    reference: board
    says: The board is a Raspberry Pi
  - id: bare-hardware
    field: log
    match: [Booting paravirtualized kernel on bare hardware]
    weight: shared
    proof: source
    reference: kernel
    says: The kernel uses no hypervisor's interface, which is so in some VMs too
  - id: no-flag
    field: cpu-flag
    match: [hypervisor]
    absent: true
    weight: shared
    proof: deduced
    says: The processor reports no hypervisor
  - id: has-dmi
    field: dmi
    match: ["*"]
    weight: shared
    proof: deduced
    says: DMI is there and names no VMM
  - id: no-virtio
    field: virtio-device
    match: ["*"]
    absent: true
    weight: shared
    proof: deduced
    says: There are no paravirtual devices
  - id: detect-virt
    field: detect-virt
    match: [none]
    weight: shared
    proof: source
    says: systemd found no VM, which it also says of some that hide their name
  - id: hardware
    field: dmi
    match:
      - Dell Inc. ?*
      - HPE ?*
      - HP ?*
      - Hewlett-Packard ?*
      - LENOVO ?*
      - Lenovo ?*
      - Supermicro ?*
      - ASUSTeK ?*
      - ASRock* ?*
      - Gigabyte ?*
      - Micro-Star ?*
      - FUJITSU ?*
      - Cisco Systems Inc UCS*
      - Oracle Corporation ORACLE SERVER*
    weight: shared
    proof: deduced
    says: DMI names a maker of hardware and its product
  - id: cloud-metal
    field: dmi
    match: ["*Google Compute Engine"]
    weight: shared
    proof: deduced
    says: Compute Engine's metal shapes have the DMI of its VMs
combinations:
  - all: [no-flag, has-dmi, no-virtio]
    confidence: medium
  - all: [detect-virt, hardware]
    confidence: medium
  - all: [bare-hardware, hardware]
    confidence: medium
  - all: [no-flag, cloud-metal]
    confidence: medium
