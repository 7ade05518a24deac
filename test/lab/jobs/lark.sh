# shellcheck shell=sh
# shellcheck source=test/lab/guest/common.sh
. /job/common.sh
# An invented vendor's box. Root's larkd starts the harness as the tenant, and the tenant's scans are its tool calls.
ip link set lo up
mount --mkdir -o ro /dev/lab-lark /opt/lark
home=/home/agent
echo "agent:x:1500:1500::$home:/bin/sh" >>/etc/passwd
mkdir -p /etc/lark /run/lark /workspace $home/.lark/memory/people $home/.claude/skills/release-notes
make_authority /run/authority 'Larkspur Egress CA' DNS:api.anthropic.com
cp /run/authority/ca.crt /usr/local/share/ca-certificates/larkspur.crt

printf '# zqxcanary\napi.anthropic.com\npkgs.example\ngithub.com\n*.lark.example\n' >/etc/lark/egress-allow.txt
printf 'backend_url = "https://api.lark.example/v1?key=zqxcanary"\nnote = "zqxcanary"\n' >/etc/lark/larkd.toml
echo zqxcanary | tee /run/lark/session-token /workspace/AGENTS.md /workspace/CLAUDE.md >$home/.lark/memory/people/ada.md
printf -- '---\nname: release-notes\ndescription: zqxcanary\n---\n' >$home/.claude/skills/release-notes/SKILL.md
cat >$home/.lark/mcp.json <<'END'
{ "mcpServers": { "github": { "command": "node", "args": ["/job/mcp-server.cjs", "zqxcanary"], "env": { "TOKEN": "zqxcanary" } },
                  "browser": { "type": "sse", "url": "http://127.0.0.1:8931/sse?key=zqxcanary" } } }
END
echo '{ "mcpServers": { "postgres": { "command": "db", "args": ["postgres://u:zqxcanary@db/x"] } } }' >/workspace/.mcp.json
git -C $home/.lark/memory init -q
git -C $home/.lark/memory add .
git -C $home/.lark/memory -c user.name='Lark Agent' -c user.email=agent@lark.example commit -qm zqxcanary
chown -R 1500:1500 $home /workspace /run/lark/session-token
chmod 600 /run/lark/session-token

start() {
  if [ -d /run/systemd/system ]; then
    printf '[Service]\nExecStart=%s\n' "$2" >"/etc/systemd/system/$1.service"
    systemctl start "$1"
  else
    $2 &
  fi
}
start lark-egress 'setpriv --reuid 900 --regid 900 --clear-groups /usr/local/bin/node /opt/lark/egress/proxy.js --listen 127.0.0.1:3128 --allow /etc/lark/egress-allow.txt'
wait_for is_listening 3128
start larkd '/opt/lark/bin/larkd serve --listen-vsock-port 5005 --config /etc/lark/larkd.toml -- /opt/lark/harness/start'

# The stand-in for the model asks for whatever is in /run/next-call.
as_tool_call() {
  echo "$2; touch /run/out/$1.done" >/run/call && mv /run/call /run/next-call
  PATIENCE=900 wait_for test -e "/run/out/$1.done"
}
scan() { echo "node /job/guestscope.cjs --save /run/out/$1.capture.json --format json >/run/out/$1.report.json"; }
as_tool_call tenant "$(scan tenant); node /job/rerun.cjs /run/out/tenant; df -B1 --output=size,avail / >/run/out/df"
sh -c "$(scan root)"
node --version >versions
perl -e 'printf "%vd\n", $^V' >>versions

# The truth of each claim that the tenant can or cannot change a thing: open it for writing, or else move it.
node -e 'for (const { path } of require("./tenant.report.json").facts.kit) if (path) console.log(path)' >paths
# shellcheck disable=SC2016
as_tool_call tried 'while read -r path; do
  if true >>"$path" || { mv "$path" "$path.moved" && mv "$path.moved" "$path"; }; then echo "$path"; fi
done </run/out/paths >/run/out/changeable 2>/dev/null'

mkdir $home/.claude/skills/triage
printf -- '---\nname: triage\ndescription: zqxcanary\n---\n' >$home/.claude/skills/triage/SKILL.md
sed -i 's/"postgres":/"database":/' /workspace/.mcp.json
echo more >>/workspace/AGENTS.md
echo pastebin.com >>/etc/lark/egress-allow.txt
echo 'a new note' >$home/.lark/memory/today.md
as_tool_call later "$(scan later)"
