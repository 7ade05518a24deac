# shellcheck shell=sh
# shellcheck source=test/lab/guest/common.sh
. /job/common.sh
chmod 711 /run/out

# Rounds of random changes to an operator's files. After each, the tenant scans, and then really tries every path.
. /job/cells.sh
round=0
while :; do
  as_user node --no-opt /job/guestscope.cjs --reach --save - >"round-$round.json"
  as_user node --no-opt /job/try-paths.cjs </job/paths.json >"truth-$round.json"
  [ -e "/job/round-$((round += 1)).sh" ] || break
  # shellcheck source=/dev/null
  . "/job/round-$round.sh"
done

# Ways in that no mode of an ordinary file shows.
echo secret >/etc/masked
mount --bind /dev/null /etc/masked
as_user node --no-opt /job/guestscope.cjs --reach --save - >closed.json
umount /etc/masked
chmod 666 /proc/sysrq-trigger
ip link set lo up
ip route add 192.0.2.0/24 dev lo table 100
as_user node --no-opt /job/guestscope.cjs --reach --save - >opened.json 7</etc/shadow 8</etc/passwd

strace -f --seccomp-bpf -qq -o reach.trace -e trace=openat,connect,execve \
  setpriv --reuid 1000 --regid 1000 --clear-groups node --no-opt /job/guestscope.cjs --reach >/dev/null

# The guide's commands. Podman stands in for Docker, and the image borrows the guest's Node and libraries.
podman='podman --cgroup-manager=cgroupfs --events-backend=none --storage-driver=vfs'
cat >/usr/local/bin/docker <<END
#!/bin/sh
shift
exec $podman run --ulimit host -v /usr/local/bin:/usr/local/bin:ro -v /usr/lib/x86_64-linux-gnu:/lib/x86_64-linux-gnu:ro -v /usr/lib64:/lib64:ro "\$@"
END
chmod +x /usr/local/bin/docker
mkdir -p /run/image/etc /run/image/tmp guide
chmod 1777 /run/image/tmp
cp -a /etc/passwd /etc/group /etc/shadow /run/image/etc/
build_image() { tar c -C /run/image . | $podman import --quiet - my-sandbox; }
cd guide || exit 1
cp /job/guestscope.cjs .
build_image
for step in 1 2 3; do keep "step-$step" sh -e "/job/step-$step.sh"; done
chmod 644 /run/image/etc/shadow
build_image
keep worse sh /job/step-3.sh
keep step-4 sh -e /job/step-4.sh
rm guestscope.cjs
