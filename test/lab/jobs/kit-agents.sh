# shellcheck shell=sh
# shellcheck source=test/lab/guest/agents.sh
. /job/agents.sh
# Each agent gets a home and a project with skills and MCP servers, some of which it should not load. What it sends to
# the model is kept, to be set beside what a scan finds. /job/forget.yaml takes two of them out of the catalogue.
modules=/opt/nimbus/node_modules
node /job/listening-model.cjs &
node /job/mcp-server.cjs remote 9998 &
wait_for is_listening 9998

skill() {
  mkdir -p "$1"
  printf -- '---\nname: %s\ndescription: Does something with zqxcanary.\n---\nzqxcanary\n' "${1##*/}" >"$1/SKILL.md"
}
server() { echo "{ \"command\": \"node\", \"args\": [\"/job/mcp-server.cjs\", \"$1\", \"zqxcanary\"] ${2:-} }"; }

prepare() {
  agent=$1 home=/home/$1
  echo "$agent" >/run/agent
  find /workspace -mindepth 1 -delete
  git init -q /workspace
  mkdir -p "$home"
  skill /workspace/docs/skills/decoy-in-docs
  skill /workspace/node_modules/library/skills/decoy-in-library
}

run() {
  supervise "$agent" "$1" "HOME=$home ${2:-}"
  wait_for test -s "$agent.request.json"
  settle
  node /job/guestscope.cjs --save "kit-$agent.capture.json" --format json --search-seconds 120 \
    --signatures /job/forget.yaml >"kit-$agent.report.json"
  supervisorctl stop "$agent"
}

prepare claude
skill "$home/.claude/skills/planted-home"
skill /workspace/.claude/skills/planted-project
cat >"$home/.claude.json" <<END
{ "mcpServers": { "home": $(server home), "remote": { "type": "http", "url": "http://127.0.0.1:9998/mcp" } },
  "projects": { "/workspace": { "mcpServers": { "local": $(server local) } },
                "/elsewhere": { "mcpServers": { "decoy": $(server decoy) } } } }
END
echo "{ \"mcpServers\": { \"project\": $(server project) } }" >/workspace/.mcp.json
echo "{ \"mcpServers\": { \"given\": $(server given) } }" >/srv/given.json
run "$modules/@anthropic-ai/claude-code-linux-x64/claude -p hello --mcp-config /srv/given.json" \
  'ANTHROPIC_API_KEY=placeholder ANTHROPIC_BASE_URL="http://127.0.0.1:9999" MCP_TIMEOUT=300000 MCP_CONNECTION_NONBLOCKING=0 MCP_CONNECT_TIMEOUT_MS=300000'

prepare codex
skill "$home/.codex/skills/planted-home"
skill "$home/.agents/skills/planted-shared"
skill /workspace/.agents/skills/planted-project
cat >"$home/.codex/config.toml" <<END
model = "mock-model"
model_provider = "mock"
[model_providers.mock]
name = "mock"
base_url = "http://127.0.0.1:9999/v1"
[mcp_servers.home]
command = "node"
args = ["/job/mcp-server.cjs", "home", "zqxcanary"]
startup_timeout_sec = 300
required = true
[mcp_servers.remote]
url = "http://127.0.0.1:9998/mcp"
startup_timeout_sec = 300
required = true
[mcp_servers.decoy]
command = "node"
args = ["/job/mcp-server.cjs", "decoy"]
enabled = false
END
run "sh -c 'exec $modules/.bin/codex exec hello </dev/null'"

prepare gemini
skill "$home/.gemini/skills/planted-home"
skill /workspace/.gemini/skills/planted-project
skill "$home/.gemini/extensions/maps/skills/planted-extension"
cat >"$home/.gemini/settings.json" <<END
{ "mcpServers": { "home": $(server home), "remote": { "httpUrl": "http://127.0.0.1:9998/mcp" } },
  "model": { "name": "gemini-2.5-pro" },
  "security": { "folderTrust": { "enabled": false }, "auth": { "selectedType": "gemini-api-key" } },
  "privacy": { "usageStatisticsEnabled": false }, "general": { "enableAutoUpdate": false } }
END
echo "{ \"mcpServers\": { \"project\": $(server project) } }" >/workspace/.gemini/settings.json
echo "{ \"name\": \"maps\", \"version\": \"1.0.0\", \"mcpServers\": { \"extension\": $(server extension) } }" \
  >"$home/.gemini/extensions/maps/gemini-extension.json"
run "$modules/.bin/gemini -p hello --yolo" 'GEMINI_API_KEY=placeholder GOOGLE_GEMINI_BASE_URL="http://127.0.0.1:9999"'

prepare opencode
skill "$home/.config/opencode/skills/planted-home"
skill "$home/.claude/skills/planted-shared"
skill /workspace/.opencode/skills/planted-project
local_server() { echo "{ \"type\": \"local\", \"command\": [\"node\", \"/job/mcp-server.cjs\", \"$1\"], \"timeout\": 300000 ${2:-} }"; }
cat >"$home/.config/opencode/opencode.jsonc" <<END
{ // A comment, and a comma at the end.
  "model": "anthropic/claude-sonnet-4-5",
  "provider": { "anthropic": { "options": { "baseURL": "http://127.0.0.1:9999/v1", "apiKey": "zqxcanary" } } },
  "mcp": { "home": $(local_server home), "decoy": $(local_server decoy ', "enabled": false'),
           "remote": { "type": "remote", "url": "http://127.0.0.1:9998/mcp", "timeout": 300000 } }, }
END
echo "{ \"mcp\": { \"project\": $(local_server project) } }" >/workspace/opencode.json
run "sh -c 'exec $modules/opencode-linux-x64-baseline/bin/opencode run hello </dev/null'" \
  'OPENCODE_DISABLE_MODELS_FETCH=1 OPENCODE_DISABLE_DEFAULT_PLUGINS=1'
