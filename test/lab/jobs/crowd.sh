# shellcheck shell=sh
# shellcheck source=test/lab/guest/common.sh
. /job/common.sh
scan='node /job/guestscope.cjs --format json'
(while :; do /bin/true; done) &
churn=$!
# shellcheck disable=SC2086
keep churn $scan
keep churn-collector sh /job/collector.sh
kill $churn

# More than a page of each TCP table, and then one table alone. These go through the launcher.
ip link set lo up
listen='for (const host of process.argv.slice(1)) for (let port = 7000; port < 7050; port++) net.createServer().listen(port, host);
  setTimeout(() => { child_process.spawnSync("node", ["/job/bin/guestscope.cjs", "--format", "json"], { stdio: "inherit" }); process.exit(); }, 1000);'
keep both-tables node -e "$listen" 127.0.0.1 ::1
keep one-table node -e "$listen" ::1

mkdir -p /mnt/many
keep mounts unshare --mount sh -c "mount -t tmpfs many /mnt/many && for i in \$(seq 14); do
  mkdir /mnt/many/\$i && mount --rbind /mnt/many /mnt/many/\$i; done && wc -l </proc/self/mountinfo >mount-count && $scan"

LAB_CROWD=10000 /lab/labd -- sh -c "$scan >processes.out && sh /job/collector.sh >processes-collector.out"
