kind: program
id: editor
name: an editor
role: bystander
about: An editor may ship a chat. An agent that it starts as a process still counts.
references:
  source: https://github.com/coder/code-server
process:
  [
    vi,
    vim,
    "vim.*",
    nvim,
    nano,
    emacs,
    code-server,
    openvscode-server,
    zed,
    zed-editor,
    "*/share/code/code",
    "*/code-server/out/*",
    "*/code-server/lib/*",
    "*/.vscode-server/*/out/*",
    "*/openvscode-server*/out/*",
  ]
