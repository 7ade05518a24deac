kind: program
id: kimi-cli
name: Kimi CLI
role: harness
about: Moonshot's coding agent in Python, which gives itself a title.
references:
  source: https://github.com/MoonshotAI/kimi-cli/tree/4a550effdfcb
process: [kimi, kimi-cli, Kimi Code, "*-packages/kimi_cli/*"]
