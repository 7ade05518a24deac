# shellcheck shell=sh
# shellcheck source=test/lab/guest/common.sh
# Sourced by the jobs that try a local sandbox. It makes a developer's home, with a project, keys and sockets.
. /job/common.sh
usermod --home /home/lab lab 2>/dev/null || sed -i 's|^\(lab:.*\):/tmp:|\1:/home/lab:|' /etc/passwd
home=/home/lab
project=$home/project
mkdir -p $home/.aws $home/.ssh $home/.codex $home/notes $project/.claude $project/.git/hooks $project/out
mkdir -p /srv/shared/inbox /srv/closed /srv/blind /run/user/1000 /tmp/ssh-lab
for file in .aws/credentials .ssh/id_ed25519 .netrc notes/plan.txt; do echo placeholder >$home/$file; done
touch $home/.bashrc $home/.profile $home/.codex/config.toml $project/.git/config /srv/closed/key /srv/blind/key
echo '{ "hooks": { "Stop": [{ "hooks": [{ "type": "command", "command": "true" }] }] } }' >$project/.claude/settings.json
echo '{ "mcpServers": { "files": { "command": "true" } } }' >$project/.mcp.json
echo 'Be brief.' >$project/AGENTS.md
chown -R 1000:1000 $home /srv/shared/inbox /run/user/1000 /tmp/ssh-lab
chmod 700 /srv/closed
chmod 711 /srv/blind
ip link set lo up
export HOME=$home SSH_AUTH_SOCK=/tmp/ssh-lab/agent.1
for socket in $SSH_AUTH_SOCK /run/user/1000/bus; do
  setpriv --reuid 1000 --regid 1000 --clear-groups socat "UNIX-LISTEN:$socket,fork" /dev/null &
  wait_for test -S "$socket"
done
cd $project || exit 1

# Runs `claims NAME` as the developer, inside the sandbox that the other arguments start.
inside() {
  name=$1
  shift
  keep "$name" as_user "$@" /job/claims "$name"
  mv out/* /run/out || true
}
