# How a scan looks for the agent's kit. Things are recognised by their shape, and these lists only steer the search.
limits:
  # The totals for one scan. Past any of them the source is `truncated`.
  folders: 1500
  bytes: 33554432
  items: 600
  # A folder whose own size is larger, which takes about 8,000 entries, is not listed. Only `usualNames` are tried in it.
  folderBytes: 262144
  fileBytes: 8388608
  # A folder with more subfolders than this holds data, unless it is one of `collections`.
  subfolders: 24
  # A skill's digest covers this many of its files.
  skillFiles: 40
  allowedHosts: 200

# Files that agents add to the model's context. So is NAME.md in capitals, where NAME is that of a running agent.
instructionFiles:
  [
    AGENT.md,
    AGENTS.md,
    "AGENTS.*.md",
    CLAUDE.md,
    "CLAUDE.*.md",
    GEMINI.md,
    QWEN.md,
    CRUSH.md,
    WARP.md,
    SOUL.md,
    "*instructions.md",
    ".*rules",
    ".*hints",
  ]
usualNames: [AGENTS.md, CLAUDE.md, GEMINI.md, .mcp.json, .agents, .claude, .codex, .cursor, .gemini, .github, .opencode]

# What lies in the hidden folder of one of these is not counted as the kit of another harness that is running.
knownAgents:
  [
    claude,
    codex,
    gemini,
    cursor,
    qwen,
    opencode,
    goose,
    crush,
    cline,
    continue,
    kiro,
    copilot,
    windsurf,
    codeium,
    openhands,
    aider,
  ]

# An agent's folder keeps any number of things in these, each in a folder of its own.
collections: [plugins, extensions, projects]
# Dependencies, samples and logs. A skill in one of these is not one that the agent loads.
skippedFolders:
  [
    .git,
    node_modules,
    site-packages,
    __pycache__,
    vendor,
    venv,
    .venv,
    example,
    examples,
    sample,
    samples,
    template,
    templates,
    test,
    tests,
    fixtures,
    doc,
    docs,
    marketplaces,
    worktrees,
    backup,
    backups,
    cache,
    tmp,
    .tmp,
    log,
    logs,
    history,
    sessions,
    lost+found,
  ]
# Hidden folders that hold keys, packages or caches. They are not listed at all.
otherToolsFolders:
  [
    .ssh,
    .gnupg,
    .kube,
    .docker,

    .cache,
    .npm,
    .nvm,
    .bun,
    .cargo,
    .rustup,
    .pyenv,
    .conda,
    .m2,
    .gradle,
    .vscode-server,
  ]

# A folder in one of these is looked into if it is named after a running agent, as /etc/claude-code is.
systemFolders: [/etc, /run, /var/lib, /opt, /usr/share, /usr/local/share]
# A program or folder of one of these names does not tell which agent it belongs to.
genericNames:
  [main, index, cli, app, server, run, start, init, entrypoint, node, python, bin, src, dist, lib, user, system]
