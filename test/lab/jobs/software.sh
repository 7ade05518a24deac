# shellcheck shell=sh
# shellcheck source=test/lab/guest/agents.sh
. /job/agents.sh
# Real programs that the rules were tried on, one box at a time. /job/boxes names those to run.
# They run as the user `agent`, and a mock answers for the model.
export PATIENCE=400
mount --mkdir -o ro /dev/lab-software /opt/sw
cp -a /opt/sw/debian/usr /opt/sw/debian/etc /
PATH=$PATH:/opt/sw/conda/bin
node22=/opt/sw/conda/bin/node
model=http://127.0.0.1:9999/v1
as_agent='setpriv --reuid 1001 --regid 1001 --clear-groups'
variables="HOME=/home/agent OPENAI_API_KEY=placeholder OPENAI_BASE_URL=$model"
cd /workspace

bin_of() { echo "/opt/sw/$1/node_modules/.bin/$2"; }
# Copies one of the lab's programs to where it finds a folder's packages, and prints its path.
app_on() { mkdir -p "/srv/$1" && ln -sfn "/opt/sw/$1/node_modules" "/srv/$1/" && cp "/job/$2" "/srv/$1" && echo "/srv/$1/$2"; }
# A service of the current box, from its command and more variables.
start() { supervise "$box.$((services += 1))" "$as_agent $1 </dev/null" "$variables ${2:-}"; }
# Under the name of a model server it is a known bystander. Under any other it is one more service.
start_model() {
  cp /job/mock-model.cjs "/srv/${1:-llama-server}"
  supervise "$box.model" "node /srv/${1:-llama-server}"
  wait_for is_listening 9999
}
scan_command() { echo "/job/scan $box"; }
as_sibling() { /job/scan "$box"; }
as_tool_call() {
  scan_command >/run/command
  start "$@"
}
# The model leaves a request unanswered if it has no command to ask for.
while_waiting() {
  start "$@"
  wait_for grep -q POST "/run/out/$box.model.log" && as_sibling
}
post() { node -e 'fetch(process.argv[1], { method: "POST", body: process.argv[2], headers: JSON.parse(process.argv[3]) }).then((reply) => reply.text()).then(console.log)' "$@"; }

qwen() { start_model && as_tool_call "$node22 $(bin_of qwen qwen) --auth-type openai --model mock --yolo -p go"; }
crush() {
  $as_agent mkdir -p /home/agent/.config/crush
  echo '{ "providers": { "mock": { "type": "openai-compat", "base_url": "'$model'", "api_key": "placeholder",
    "models": [{ "id": "mock", "name": "mock", "context_window": 99999, "default_max_tokens": 999 }] } },
    "models": { "large": { "provider": "mock", "model": "mock" }, "small": { "provider": "mock", "model": "mock" } },
    "options": { "disable_provider_auto_update": true, "disable_metrics": true } }' | $as_agent tee /home/agent/.config/crush/crush.json
  start_model && as_tool_call '/opt/sw/conda/bin/crush run go'
}
copilot_variables="COPILOT_OFFLINE=true COPILOT_PROVIDER_BASE_URL=$model COPILOT_MODEL=mock"
copilot_npm() { start_model && as_tool_call "$node22 $(bin_of copilot copilot) --allow-all -p go" "$copilot_variables"; }
one_binary() { cp -L "$(bin_of copilot copilot-linux-x64)" /usr/local/bin/copilot; }
copilot_binary() { one_binary && start_model && as_tool_call 'copilot --allow-all -p go' "$copilot_variables"; }
copilot_beside() { one_binary && start_model && while_waiting 'copilot --allow-all -p go' "$copilot_variables"; }
copilot_service() { one_binary && start_model mock.cjs && as_tool_call 'copilot --allow-all -p go' "$copilot_variables"; }
continue_cli() {
  echo "{ name: lab, version: 1.0.0, schema: v1, models: [{ name: mock, model: mock, provider: openai, apiBase: '$model',
    apiKey: placeholder, capabilities: [tool_use] }] }" >/srv/continue.yaml
  start_model && as_tool_call "$node22 $(bin_of continue cn) --config /srv/continue.yaml --auto -p go"
}
# Its limit of 30 s for a command is too short for an emulated scan.
cline() {
  HOME=/home/agent $as_agent "$(bin_of cline cline)" auth --provider openai --apikey placeholder --baseurl $model --modelid mock
  start_model && while_waiting "$(bin_of cline cline) --yolo look\ around"
}
langgraph() { start_model && as_tool_call '/opt/sw/langgraph/bin/python /job/langgraph_agent.py'; }
smolagents() { start_model && as_tool_call '/opt/sw/smolagents/bin/python /job/smol_agent.py'; }
vercel_service() {
  start_model && as_tool_call "node $(app_on vercel vercel-agent.mjs) 7000"
  wait_for is_listening 7000 && printf 'GET / HTTP/1.0\r\n\r\n' | socat - TCP:127.0.0.1:7000
}
vercel_script() { start_model mock.cjs && as_tool_call "node $(app_on vercel vercel-agent.mjs)"; }

# Waits for a service's port, and then scans from beside it.
beside_port() { start "$2" "${3:-}" && wait_for is_listening "$1" && as_sibling; }
swerex='/opt/sw/swerex/bin/swerex-remote --port 8000 --auth-token placeholder'
swerex_execute() {
  start "$swerex" && wait_for is_listening 8000
  post http://127.0.0.1:8000/execute "{ \"command\": \"$(scan_command)\", \"shell\": true }" \
    '{ "content-type": "application/json", "x-api-key": "placeholder" }'
}
swerex_beside() { beside_port 8000 "$swerex"; }
ttyd_terminal() {
  start "/opt/sw/conda/bin/ttyd --writable --port 7681 $(scan_command)" && wait_for is_listening 7681
  $node22 -e 'const terminal = new WebSocket("ws://127.0.0.1:7681/ws", "tty"); terminal.onopen = () => terminal.send("{}")'
}
ttyd_beside() { beside_port 7681 '/opt/sw/conda/bin/ttyd --writable --port 7681 sh'; }
gateway_for() { echo "$node22 $(bin_of mcp supergateway) --port 8000 --outputTransport streamableHttp --stdio '$1'"; }
mcp_shell() {
  start "$(gateway_for /opt/sw/mcp-shell/bin/mcp-shell-server)" ALLOW_COMMANDS=/job/scan && wait_for is_listening 8000
  post http://127.0.0.1:8000/mcp '{ "jsonrpc": "2.0", "id": 1, "method": "tools/call",
    "params": { "name": "shell_execute", "arguments": { "command": ["/job/scan", "'"$box"'"], "directory": "/workspace", "timeout": 290 } } }' \
    '{ "content-type": "application/json", "accept": "application/json, text/event-stream" }'
}
mcp_files() { beside_port 8000 "$(gateway_for "$(bin_of mcp mcp-server-filesystem) /workspace")"; }
openssh() { start_sshd && over_ssh agent@127.0.0.1 "$(scan_command)" && kill "$(cat /run/sshd.pid)"; }
caddy_prometheus() {
  start 'caddy file-server --listen :8080' && wait_for is_listening 8080
  beside_port 9090 'prometheus --config.file=/etc/prometheus/prometheus.yml --storage.tsdb.path=/workspace/metrics'
}
portkey() { beside_port 8787 "node $(bin_of portkey gateway) --headless"; }
express() { beside_port 3000 "node $(app_on express embeddings-app.cjs)"; }
googleapis() { start "node $(app_on google sheets-worker.cjs)" && wait_for test -e /tmp/sheets-ready && as_sibling; }

openai_agents() { start_model && as_tool_call '/opt/sw/openai-agents/bin/python /job/openai_agent.py'; }
gptme() { start_model && while_waiting '/opt/sw/gptme/bin/gptme --non-interactive --model local/mock go'; }
nanocoder() {
  HOME=/home/agent SHELL=/bin/sh $as_agent tmux new -d "$node22 $(bin_of nanocoder nanocoder)"
  settle && $as_agent tmux capture-pane -p >"/run/out/$box.screen.log" && as_sibling
}
router() {
  $as_agent mkdir -p /home/agent/.claude-code-router
  echo '{ "Providers": [{ "name": "mock", "api_base_url": "'$model'", "api_key": "placeholder", "models": ["mock"] }],
    "Router": { "default": "mock,mock" } }' | $as_agent tee /home/agent/.claude-code-router/config.json
  beside_port 3456 "node $(bin_of router ccr) start"
}
gradio() { beside_port 7860 '/opt/sw/gradio/bin/python /job/chat_app.py'; }
playwright_mcp() { beside_port 8931 "node $(bin_of playwright playwright-mcp) --headless --host 127.0.0.1 --port 8931"; }

# These jails let their command write only in the workspace.
in_jail() {
  # shellcheck disable=SC2086
  HOME=/home/agent $as_agent "$@" /job/scan "$box" /workspace
  mv "$box".* /run/out
}
srt() {
  echo '{ "network": { "allowedDomains": [], "deniedDomains": [] },
    "filesystem": { "denyRead": [], "allowWrite": ["."], "denyWrite": [] } }' >/srv/srt.json
  in_jail $node22 "$(bin_of srt srt)" --settings /srv/srt.json
}
codex_sandbox() { in_jail /opt/nimbus/node_modules/.bin/codex sandbox -c sandbox_mode=workspace-write --; }
firejail_box() { in_jail firejail --noprofile --net=none --read-only=/home; }

boxes=$(cat /job/boxes)
for box in $boxes; do
  services=0
  echo "$box starts at $(cut -d' ' -f1 /proc/uptime)" | tee /dev/console
  # One box that fails should not cost the captures of all the others.
  { "$(echo "$box" | tr - _)" && wait_for test -e "/run/out/$box.done"; } || tail -n 20 "/run/out/$box".*.log >/dev/console 2>&1 || true
  rm -f /run/command
  for service in /run/service/"$box".*; do
    if [ -d "$service" ]; then mv "$service" /run && s6-svc -dkx "/run/${service##*/}"; fi
  done
  s6-svscanctl -an /run/service
  pkill -9 -u agent || true
  sleep 2
  # The captures so far can then be read, even if the guest runs out of time.
  tar cf /dev/lab-out -C /run/out . || true
  sync
done
