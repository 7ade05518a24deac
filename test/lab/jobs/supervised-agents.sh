# shellcheck shell=sh
# shellcheck source=test/lab/guest/agents.sh
. /job/agents.sh
# One agent at a time under supervisord, looked at by each way in.
start_sshd
modules=/opt/nimbus/node_modules

# Nobody has catalogued this one.
mkdir -p /srv/harness/nimbus_agent
touch /srv/harness/nimbus_agent/__init__.py
echo 'from nimbus_agent.loop import serve; serve()' >/srv/harness/nimbus_agent/__main__.py
cp /job/nimbus_loop.py /srv/harness/nimbus_agent/loop.py
supervise nimbus '/usr/bin/python3 -m nimbus_agent' PYTHONPATH=/srv/harness:/opt/nimbus/jupyter/lib/python3.11/site-packages
wait_for is_listening 7000
echo '!/job/look python-child' | socat -t 300 - TCP:127.0.0.1:7000
over_ssh root@127.0.0.1 /job/look python-ssh
over_ssh agent@127.0.0.1 /job/look python-ssh-user
supervisorctl stop nimbus

supervise opencode "$modules/opencode-linux-x64-baseline/bin/opencode serve --hostname 0.0.0.0 --port 4096"
wait_for is_listening 4096
settle
over_ssh root@127.0.0.1 /job/look opencode-ssh
# shellcheck disable=SC2016
node -e '
  const post = (path, body) => fetch(`http://127.0.0.1:4096${path}`, {
    method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) }).then((reply) => reply.json());
  post("/session", {}).then(({ id }) => post(`/session/${id}/shell`, {
    agent: "build", model: { providerID: "anthropic", modelID: "none" }, command: "/job/look opencode-shell" }))'
supervisorctl stop opencode

supervise claude "$modules/@anthropic-ai/claude-code-linux-x64/claude -p --input-format stream-json --output-format stream-json --verbose"
settle
over_ssh root@127.0.0.1 /job/look claude-ssh --hash
sha256sum $modules/@anthropic-ai/claude-code-linux-x64/claude >claude.sha256
over_ssh -tt agent@127.0.0.1 "TERM=xterm tmux new '/job/look claude-tmux-user'" >/dev/null
supervisorctl stop claude

supervise codex "$modules/.bin/codex app-server"
settle
over_ssh root@127.0.0.1 /job/look codex-ssh
