#!/bin/bash
# Installs a second disk of real programs: agents that the catalogue does not know, and programs that resemble one.
# None of their scripts runs here. Needs root, npm, pip, micromamba and apt.
# usage: software.sh LAB_DIR
set -euo pipefail
cd "$1"
rm -rf --one-file-system software
mkdir -p software/{disk/debian,debs}
disk=$PWD/software/disk
mounted=/opt/sw

node_packages() {
  npm install --prefix "$disk/$1" --ignore-scripts --no-audit --no-fund --no-package-lock --before 2026-12-26 \
    --loglevel error "${@:2}"
}

# A virtual environment, as it will lie in the guest. Only wheels, since a source package runs its own setup.
python_packages() {
  /usr/bin/python3 -m venv --without-pip "$disk/$1"
  pip --python "$disk/$1/bin/python" install --quiet --disable-pip-version-check --only-binary :all: "${@:2}"
  grep -rlIF "$disk" "$disk/$1"/{bin,pyvenv.cfg} | xargs sed -i "s|$disk|$mounted|"
}

node_packages qwen @qwen-code/qwen-code@0.24.4
node_packages copilot @github/copilot@1.0.102
node_packages continue @continuedev/cli@1.5.47
node_packages cline cline@3.0.65
node_packages vercel ai@6.0.347 zod@4.6.7
node_packages express express@5.3 openai@6.49
node_packages google googleapis@178.0.0
node_packages portkey @portkey-ai/gateway@1.15.2
node_packages mcp supergateway@4.0.0 @modelcontextprotocol/server-filesystem@2026.8.31
node_packages srt @anthropic-ai/sandbox-runtime@0.0.78
python_packages langgraph langgraph==1.3.6 langchain-openai==1.8.11
python_packages smolagents 'smolagents[openai]==1.26.0'
python_packages swerex swe-rex==1.4.0 aiohttp
python_packages mcp-shell mcp-shell-server==1.1.14

micromamba create -q -y -p "$disk/conda" --relocate-prefix $mounted/conda --always-copy -c conda-forge \
  nodejs=22 crush=0.46.1 ttyd=1.7.7 >/dev/null

(cd software/debs && apt-get -qq -o APT::Sandbox::User=root download bubblewrap caddy firejail libapparmor1 prometheus)
for package in software/debs/*.deb; do dpkg-deb -x "$package" "$disk/debian"; done

node_packages nanocoder @nanocollective/nanocoder@1.25.2
node_packages router @musistudio/claude-code-router@2.0.0
node_packages playwright @playwright/mcp@0.0.88
python_packages openai-agents openai-agents==0.30.0
python_packages gptme gptme==0.35.1
python_packages gradio gradio==6.34.0 openai==3.77.0

mke2fs -q -t ext4 -N 400000 -d "$disk" software/disk.img 8G >/dev/null
