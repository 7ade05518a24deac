kind: program
id: mistral-vibe
name: Mistral Vibe
role: harness
about: Mistral's coding agent in Python. Its name is a common word, so its folder decides.
references:
  source: https://github.com/mistralai/mistral-vibe/blob/ac8f1a09fdfb/pyproject.toml
process: [vibe-acp, "*-packages/vibe/cli/*", "*/mistral-vibe/bin/vibe"]
