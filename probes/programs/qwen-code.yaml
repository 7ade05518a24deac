kind: program
id: qwen-code
name: Qwen Code
role: harness
about: Alibaba's coding agent, forked from Gemini CLI.
references:
  source: https://github.com/QwenLM/qwen-code/blob/006478b0f773/packages/cli/package.json
process: ["*/@qwen-code/qwen-code/*"]
