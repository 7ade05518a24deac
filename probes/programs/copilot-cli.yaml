kind: program
id: copilot-cli
name: Copilot CLI
role: harness
about: GitHub's coding agent for the terminal. Other programs are called copilot, so its folder decides.
references:
  source: https://github.com/github/copilot-cli/blob/9532bdacf5a3/README.md
process: ["*/@github/copilot/*", "*/@github/copilot-linux*/copilot"]
