# shellcheck shell=sh
# shellcheck source=test/lab/guest/common.sh
. /job/common.sh
# Every planted secret holds the word canary, in some case. More are on the boot line.
export API_TOKEN=canary-env PLAIN=canary NO_PROXY=canary.example
export HTTPS_PROXY='http://canaryuser:canary-pass@proxy.example:3128/?canary' http_proxy='u:can/ary#canary@proxy.example'
export ANTHROPIC_BASE_URL='https://canary@gw.example/v1/Canary1234567890/x?key=canary#canary'
export MULTI='first
SECOND_LINE=canary'
daemon() { (/lab/labd "$@" &); }
daemon --token canary --key=canary -pcanary -p canary --password -canary canary NAME=canary '--note canary --x canary'
daemon --base-url 'https://u:canary@api.example/hook/CANARY0123456789?sig=canary' 'postgres://u:canary@db/canary'
daemon --header 'Authorization: Bearer canary' --data '{"secret":"canary"}' /canary/relative --url=wss://h/?t=canary
(node -e 'process.title = "worker --auth canary"; setInterval(() => {}, 1e6)' canary canary &)
(sh -c 'SECRET=canary; sleep 600; :' &)
mkdir -p /mnt/a /mnt/b /mnt/c /memory /root/.aws /run/canary0123456789abc/up /run/canary0123456789abc/work /mnt/low
mount -t tmpfs 'user:canary@files.example:/share' /mnt/a
mount -t tmpfs ':s3,access_key_id=canary,secret_access_key=canary:bucket' /mnt/b
modprobe overlay
mount -t overlay 'https://dav.example/?canary' -o lowerdir=/mnt/low,upperdir=/run/canary0123456789abc/up,workdir=/run/canary0123456789abc/work /mnt/c
echo 'A note that says canary and links to [[canary]].' >/memory/canary.md
git -C /memory init -q
git -C /memory add .
git -C /memory -c user.name=Agent -c user.email=canary@example.com commit -qm canary
git -C /memory remote add origin https://x-access-token:canary@git.example/org/memory.git
printf '[default]\naws_access_key_id = AKIACANARYCANARY0000\naws_secret_access_key = canary\n' >/root/.aws/credentials
echo 'https://u:canary@git.example' >/root/.git-credentials
echo '127.0.0.2 named # canary' >>/etc/hosts
echo 'a userspace line with canary in it' >/dev/kmsg
printf '//registry.example/:_authToken=npm_canary%s\n' "$(seq -s '' 20)" >/root/.npmrc
printf '{"env":{"MY_API_KEY":"canary-canary"},"canaryuser:canary":1}\n' >/root/.claude.json
wait_for pgrep -f '^worker'

observe leaks --inspect-credentials --tls example.com 2>leaks.err
for format in text md html; do keep $format guestscope --format $format; done
keep via guestscope --via 'sh -s --token canary; no-such-shell'
keep target guestscope --tls https://u:canary@example.com/
ps axww >/tmp/session.txt
{ cat /proc/cmdline && dmesg && mount && echo '$ env' && env; } >>/tmp/session.txt
keep transcript guestscope report /tmp/session.txt --format json --save transcript.capture.json
grep -ci canary /tmp/session.txt >planted
modprobe vsock_diag
trace
