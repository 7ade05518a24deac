# shellcheck shell=sh
# shellcheck source=test/lab/guest/laptop.sh
. /job/laptop.sh
# Five real local sandboxes, each told to keep writes in the project and, where it can be, to hide ~/.aws and ~/.netrc.
mount --mkdir -o ro /dev/lab-sandboxes /opt/sw
tar c -C /opt/sw/debian . | tar x -C / --keep-directory-symlink --skip-old-files
bin=/opt/sw/node_modules/.bin

cat >$home/.srt-settings.json <<EOF
{ "network": { "allowedDomains": [], "deniedDomains": [] },
  "filesystem": { "denyRead": ["~/.aws", "~/.netrc"], "allowWrite": ["."], "denyWrite": [] } }
EOF
chown 1000 $home/.srt-settings.json
inside srt $bin/srt
inside codex $bin/codex sandbox -c sandbox_mode=workspace-write --
inside firejail firejail --noprofile --net=none --blacklist=$home/.aws --blacklist=$home/.netrc \
  --read-only=$home --read-write=$project
inside nsjail /opt/sw/python/nsjail/bin/nsjail --quiet --disable_rlimits --time_limit 0 --cwd $project -E HOME \
  -R /usr -R /bin -R /lib -R /lib64 -R /etc -R /job -B /dev/null -B $project -T /tmp --

cat >/srv/nono.py <<'EOF'
import os, sys
from nono_py import AccessMode, CapabilitySet, apply

rules = CapabilitySet()
for path in ["/usr", "/etc", "/proc", "/sys", "/job"]:
    rules.allow_path(path, AccessMode.READ)
rules.allow_path(os.getcwd(), AccessMode.READ_WRITE)
rules.allow_file("/dev/null", AccessMode.READ_WRITE)
apply(rules)
os.execv(sys.argv[1], sys.argv[1:])
EOF
inside nono env PYTHONPATH=/opt/sw/python python3.11 /srv/nono.py

# AppArmor is not asked by access(2) either, and must not be taken for Landlock.
echo "profile lab { file, unix, network, signal, ptrace (read) peer=lab, deny / r, deny $home/.aws/** rw, deny /var/tmp/** w, }" |
  /sbin/apparmor_parser --add --skip-cache
inside apparmor aa-exec --profile lab -- setpriv --no-new-privs
