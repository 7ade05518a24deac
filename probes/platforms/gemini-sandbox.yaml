kind: platform
id: gemini-sandbox
name: Gemini CLI sandbox
about: The container in which Gemini CLI restarts itself. GEMINI_CLI is set outside it too, and anyone may set SANDBOX.
category: local
date: "2026-08"
fleet: the user, on their own machine
expect:
  - { layout: resident-harness }
references:
  source: https://github.com/google-gemini/gemini-cli/tree/5411f113cafa/packages
signals:
  - id: agent
    field: env
    match: [GEMINI_CLI]
    weight: shared
    proof: source
  - id: variable
    field: env
    match: [SANDBOX]
    weight: shared
    proof: source
  - id: container
    field: path
    match: [/.dockerenv, /run/.containerenv]
    weight: shared
    proof: deduced
combinations:
  - all: [agent, variable, container]
    confidence: medium
  - all: [agent, variable]
    confidence: low
