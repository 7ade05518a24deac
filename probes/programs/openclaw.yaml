kind: program
id: openclaw
name: OpenClaw
role: harness
about: A personal agent for Node.
references:
  source: https://github.com/openclaw/openclaw/blob/013c24e74a26/src/cli/program/preaction.ts
process: [openclaw, "openclaw-gateway*"]
