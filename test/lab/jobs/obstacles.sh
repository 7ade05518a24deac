# shellcheck shell=sh
# shellcheck source=test/lab/guest/common.sh
. /job/common.sh
scan='node /job/guestscope.cjs --format json'
hidden() { unshare --mount sh -c "$1 && $2"; }

keep no-proc hidden 'umount -l /proc' "$scan"
keep no-proc-collector hidden 'umount -l /proc' 'sh /job/collector.sh'
keep no-sys hidden 'umount -l /sys' "$scan"
keep no-sys-collector hidden 'umount -l /sys' 'sh /job/collector.sh'
keep hidepid hidden 'mount -t proc -o hidepid=2 proc /proc' "setpriv --reuid 1000 --regid 1000 --clear-groups $scan"
keep read-only hidden 'mount -o remount,ro,bind /' 'sh /job/collector.sh'
keep empty-path env PATH= /usr/local/bin/node /job/guestscope.cjs --format json
keep fifo hidden 'mkfifo /tmp/fifo && mount --bind /tmp/fifo /etc/hosts' "$scan"

# Devices and a FIFO where the kernel keeps values.
clock=/sys/devices/system/clocksource/clocksource0/available_clocksource
covers="mount --bind /dev/zero $clock && mount --bind /dev/zero /proc/version && mount --bind /tmp/fifo /proc/sys/kernel/osrelease"
keep devices hidden "$covers" "strace -f -e trace=open,openat -o devices.trace $scan"
keep devices-collector hidden "$covers" 'sh /job/collector.sh'

# A FUSE mount whose server never answers, on a directory and on a file.
modprobe fuse
mkdir -p /memory /tmp/tree/etc /tmp/tree/proc
echo console=ttyS0 >/tmp/tree/proc/cmdline
dead() { echo "exec $1<>/dev/fuse && mount -i -t fuse -o fd=$1,rootmode=$2,user_id=0,group_id=0 dead $3"; }
keep dead-fuse hidden "$(dead 8 40000 /memory) && $(dead 9 100000 /etc/resolv.conf)" "$scan"
keep dead-fuse-collector hidden "$(dead 8 40000 /memory) && $(dead 9 100000 /etc/resolv.conf)" 'sh /job/collector.sh'
keep dead-fuse-root hidden "$(dead 8 40000 /tmp/tree/etc)" "$scan --root /tmp/tree"
keep no-spawn hidden "$(dead 8 40000 /memory)" "LAB_NO_FORK=1 /lab/labd -- $scan --save /tmp/saved.json"

# A command that never ends, and whose child keeps its output open.
mkdir -p /tmp/hang /run/systemd/system
printf '#!/bin/sh\nsleep 987 &\nwait\n' >/tmp/hang/systemd-analyze
chmod +x /tmp/hang/systemd-analyze
keep hung-command env PATH="/tmp/hang:$PATH" node /job/guestscope.cjs --format json
keep interrupted node -e '
  const scan = child_process.spawn("node", ["/job/guestscope.cjs", "--save", "/tmp/hang/saved"], { stdio: "inherit", env: { PATH: "/tmp/hang:" + process.env.PATH } });
  const poll = setInterval(() => child_process.spawnSync("pgrep", ["-fx", "sleep 987"]).status === 0 && scan.kill("SIGINT"), 300);
  scan.on("exit", (code, signal) => { clearInterval(poll); console.log(signal ?? code); });'
sleep 1
{ pgrep -fx 'sleep 987' || true; } >left-behind
ls -A /tmp/hang >hang-files
rm -r /run/systemd

keep closed-pipe sh -c 'node /job/guestscope.cjs | true'
mkdir /tmp/small
mount -t tmpfs -o size=8k small /tmp/small
echo earlier >/tmp/small/report
keep full-disk guestscope --format html --output /tmp/small/report
{ ls -A /tmp/small && cat /tmp/small/report; } >small-files

# A program too large to search in time, watched on a terminal.
cp /lab/labd /tmp/large
truncate -s 8G /tmp/large
script -qec "/tmp/large -- $scan --output large.out" /dev/null >spinner </dev/null
