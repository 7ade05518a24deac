kind: program
id: hermes-agent
name: Hermes Agent
role: harness
about: Nous Research's agent in Python. Its name is a common word, so its folder decides.
references:
  source: https://github.com/NousResearch/hermes-agent/blob/03e3d06aa50c/hermes
process: [hermes-agent, "*/hermes_cli/*"]
