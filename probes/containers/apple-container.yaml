kind: container
id: apple-container
name: Apple Containerization
about: Runs each container in a VM of its own. The VMM is a separate question.
depth: 28
ownKernel: true
references:
  source: https://github.com/apple/containerization/blob/b9c65e59b284/Sources/Containerization/Kernel+Commandline.swift
signals:
  - id: boot-line
    field: cmdline
    match: [init=/sbin/vminitd]
    weight: decisive
    proof: source
    says: The boot line starts Apple Containerization's init
