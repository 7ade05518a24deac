kind: program
id: model-server
name: a model server
role: bystander
about: It serves the endpoints that a harness calls.
references:
  source: https://github.com/ollama/ollama
process:
  [
    ollama,
    llama-server,
    "*.llamafile",
    llama_cpp.server,
    vllm,
    "vllm.*",
    "VLLM::*",
    "sglang.*",
    "sglang::*",
    local-ai,
    "text-generation-*",
    tritonserver,
    "koboldcpp*",
    litellm,
  ]
