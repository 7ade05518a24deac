kind: program
id: pi
name: pi
role: harness
about: A small coding agent for Node. Its name is a common word, so its folder decides.
references:
  source: https://github.com/badlogic/pi-mono/tree/83378aad7e74/packages/coding-agent
process: ["*/pi-coding-agent/dist/*"]
