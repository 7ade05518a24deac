kind: program
id: opencode
name: opencode
role: harness
about: An open-source coding agent, a Bun binary.
references:
  source: https://github.com/anomalyco/opencode/blob/07e19bbab14f/packages/opencode/bin/opencode
process: [opencode, .opencode]
