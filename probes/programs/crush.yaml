kind: program
id: crush
name: Crush
role: harness
about: Charm's coding agent, in Go.
references:
  source: https://github.com/charmbracelet/crush/blob/37f36e93824e/internal/cmd/root.go
process: [crush]
