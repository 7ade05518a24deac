kind: program
id: mini-swe-agent
name: mini-swe-agent
role: harness
about: A small Python agent. It usually runs as mini, so its folder decides.
references:
  source: https://github.com/SWE-agent/mini-swe-agent/blob/a83fcae82d2a/pyproject.toml
process: [mini-swe-agent, "*-packages/minisweagent/*"]
