kind: program
id: swe-rex
name: SWE-ReX
role: executor
about: It runs the commands that an agent elsewhere sends it.
references:
  source: https://github.com/SWE-agent/SWE-ReX/blob/5c995c365dfb/pyproject.toml
process: [swerex-remote]
