kind: program
id: gemini-cli
name: Gemini CLI
role: harness
about: Google's coding agent, a Node program.
references:
  source: https://github.com/google-gemini/gemini-cli/blob/5411f113cafa/package.json
process: [gemini, "*/@google/gemini-cli/*"]
