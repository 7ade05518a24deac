#!/bin/bash
# Runs a command at native speed in the lab's root, with a guest's /sys and /proc in place of this machine's.
# CPUID, uname(2) and the clocks still show through, so the jail is for timing only. Needs root.
# usage: jail.sh LAB_DIR JOB_DIR COMMAND...
set -euo pipefail
if [ "$1" != --private ]; then
  exec env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin unshare --mount --propagation private "$0" --private "$@"
fi
lab=$2 job=$3
shift 3

# On a tmpfs, so that the mount table names none of this machine's disks.
stage=$lab/jail
mkdir -p "$stage"
mount -t tmpfs -o mode=755 jail "$stage"
mkdir "$stage"/{root,guest,nothing}
: >"$stage/blank"
tar c -C "$lab/amd64/root" --exclude=./usr/lib/modules --exclude='./dev/*' . | tar x -C "$stage/root"
tar xf "$lab/runs/snapshot/out/snapshot.tar" -C "$stage/guest"
cp -a "$stage/guest/sys/." "$stage/root/sys/"
cp -a "$job/." "$stage/root/job/"

covers=()
for entry in /proc/[a-z]*; do
  if [ -L "$entry" ]; then
    continue
  elif [ -e "$stage/guest$entry" ]; then
    covers+=(--ro-bind "$stage/guest$entry" "$entry")
  elif [ -d "$entry" ]; then
    covers+=(--ro-bind "$stage/nothing" "$entry")
  else
    covers+=(--ro-bind "$stage/blank" "$entry")
  fi
done

# Classic BPF for x86-64: load the call's number; if it is syslog (103), fail with EPERM; else allow.
printf '%b' '\x20\0\0\0\0\0\0\0' '\x15\0\0\x01\x67\0\0\0' '\x06\0\0\0\x01\0\x05\0' '\x06\0\0\0\0\0\xff\x7f' >"$stage/filter"

exec bwrap --ro-bind "$stage/root" / --proc /proc "${covers[@]}" --dev /dev --tmpfs /tmp --tmpfs /run --chdir /tmp \
  --unshare-{pid,net,ipc,uts,cgroup} --as-pid-1 --hostname labguest --new-session --die-with-parent \
  --cap-drop ALL --cap-add CAP_SETUID --cap-add CAP_SETGID --seccomp 3 --clearenv --setenv HOME /tmp --setenv PATH /usr/local/bin:/usr/sbin:/usr/bin \
  "$@" 3<"$stage/filter"
