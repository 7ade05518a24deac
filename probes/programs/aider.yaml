kind: program
id: aider
name: Aider
role: harness
about: A pair-programming agent in Python.
references:
  source: https://github.com/Aider-AI/aider/blob/5dc9490bb35f/pyproject.toml
process: [aider, "*-packages/aider/*"]
