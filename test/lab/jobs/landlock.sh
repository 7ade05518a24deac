# shellcheck shell=sh
# shellcheck source=test/lab/guest/laptop.sh
. /job/laptop.sh
# Landlock rulesets of several shapes, and refusals that only look like Landlock's.
writes="write:$project write:/dev/null"
system="read:/usr read:/etc read:/proc read:/sys read:/job read:/dev/null read:$project"
echo '* * * * * root true' >/etc/crontab
chmod 666 /etc/crontab

signs() {
  name=$1
  shift
  keep "$name" "$@" node /job/guestscope.cjs --format json
}

# shellcheck disable=SC2086
{
  inside closed landlock $system $writes --
  inside writes-only landlock $writes --
  signs files-only as_user landlock list:/ $system --
  signs root landlock $writes --
  # No other process of this user is in view, so only a tried write can show these rules.
  alone='setpriv --reuid 1002 --regid 1002 --clear-groups'
  signs alone $alone landlock write:/dev/null --
  keep alone-tried $alone landlock write:/dev/null -- node /job/guestscope.cjs --format json --try-writes

  signs no-new-privs as_user setpriv --no-new-privs
  signs user-namespace as_user unshare --map-current-user setpriv --no-new-privs
  signs bubblewrap as_user bwrap --ro-bind / / --dev /dev --
  setpriv --reuid 1002 --regid 1002 --clear-groups --inh-caps +net_raw --ambient-caps +net_raw sleep 600 &
  setpriv --reuid 1002 --regid 1003 --clear-groups sleep 600 &
  signs other-rights $alone --no-new-privs

  traced="strace -f --seccomp-bpf -qq -e trace=%file,%network,init_module,finit_module,ptrace,process_vm_readv"
  $traced -o /run/out/scan.trace setpriv --reuid 1000 --regid 1000 --clear-groups \
    landlock $system $writes -- node /job/guestscope.cjs --path $home/notes --path . >/dev/null

  # A read moves a folder's access time, so only those of files are held.
  state() {
    find $home /srv /tmp /var/tmp /dev/shm /etc -printf '%p %i %m %s %T@ %C@\n' -type f -printf '%A@\n'
    find $home -type f -exec cksum {} +
  }
  state >/dev/null
  state >/run/out/before
  as_user landlock $writes -- node /job/guestscope.cjs --try-writes --path $home --path .mcp.json --path new >/dev/null
  $traced -o /run/out/tried.trace setpriv --reuid 1000 --regid 1000 --clear-groups \
    node /job/guestscope.cjs --try-writes --path $home --path .mcp.json --path new --path /dev/zero >/dev/null
  state >/run/out/after

  # With a mount that may hang, a helper process does the reading.
  modprobe fuse
  mkdir /mnt/dead
  exec 8<>/dev/fuse
  mount -i -t fuse -o fd=8,rootmode=40000,user_id=0,group_id=0 dead /mnt/dead
  keep helper as_user landlock $system $writes -- node /job/guestscope.cjs --format json --try-writes --path ~/.netrc
}
