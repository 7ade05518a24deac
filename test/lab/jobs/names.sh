# shellcheck shell=sh
# shellcheck source=test/lab/guest/common.sh
. /job/common.sh
# Whatever is private but no secret is a word that starts with zq, an address in 81.2.69.0/24, or the card's MAC.
# No two places share a word, so that none is replaced only because another gave it away.
hostname zqlaptop
useradd -m -u 1234 zquser
for name in zqbob zqcarol.zqdoe zqmüller 'Zqmary Zqquant'; do
  mkdir -p "/home/$name/.aws" && : >"/home/$name/.aws/credentials"
done

add_network 81.2.69.7/24 81.2.69.1
ip link add wg-zqoffice address a4:bb:6d:12:34:cd type dummy
ip link set wg-zqoffice up
ip address add 2a02:8071:2b80::7/64 dev wg-zqoffice nodad
echo 'nameserver 81.2.69.53' >/etc/resolv.conf
cat >>/etc/hosts <<'HOSTS'
81.2.69.7 zqlaptop.zqhome.org zqlaptop
81.2.69.10 zqgit.zqcorp.com zqwiki.zqnet.internal zqalias
10.0.0.2 1zqdigit.zqshop.co.uk zqtenant.openai.azure.com zqfiles.s3.amazonaws.com zqsvc.zqspace.svc.cluster.local
HOSTS
socat -u UDP-RECV:5353,bind=81.2.69.7 /dev/null &
socat -u TCP-LISTEN:8000,bind=81.2.69.7 /dev/null &
socat -u UNIX-LISTEN:/tmp/zqsocket.sock,mode=666 /dev/null &
socat -u ABSTRACT-LISTEN:zqabstract /dev/null &

mounted() { mkdir -p "$2" && mount -t tmpfs "$1" "$2"; }
mounted zqnas.zqstorage.com:/export/zqexport /mnt/zqnfs
mounted //zqfiler/zqpayroll /media/zqowner/zqstick
mounted zqbucket /data/zqdataset
mounted zqdrive:zqinvoices /Volumes/Zqvolume
mounted zqlogin@zqbastion.io:/srv/zqledgers /scratch/zqstudent
mounted zqpool/zqzfs /zqtop
mounted none /nfs/users/zqprofessor
mounted none /var/www/zqsite
mounted none /var/lib/zqstate
mounted none /run/secrets/zqmounted
bound() { mkdir -p "$1" "$2" && mount --bind "$1" "$2"; }
bound /var/lib/docker/volumes/zqcompose_zqdata/_data /srv/zqservice
bound /Users/zqmac/zqclone /workspaces/zqcodespace
bound /opt/zqouter /mnt/zqbound

run_in() {
  mkdir -p "${1%/*}" && cp /lab/labd "$1"
  (cd "${1%/*}" && "$@" &)
}
run_in /home/zquser/src/zqrepo/zqprogram-with-a-long-name --host zqdb.zqdomain.com --addr zqcache:6379
run_in /usr/src/zqsource/zqbinary --endpoint zqapi.zqvendor.dev:443 --url https://zqhook.zqpartner.io/api
run_in /go/src/github.com/zqorg/zqmodule/zqdaemon --listen 81.2.69.7:9 --base-url=wss://zqstream.zqlive.net/ws
run_in /__w/zqcheckout/zqnested/zqbuilt --config /home/zqbob
run_in /opt/actions-runner/_work/zqjob/zqstep
run_in /tmp/zqtemporary/zqscratchpad
# A prompt and a tunnel's host are secrets, so even a capture must lack them.
run_in /opt/agent -p 'https://canary.example is down' --url https://canary-cat.trycloudflare.com fix https://canary.example
mkdir -p /app/zqapp
echo 'setInterval(() => {}, 1e6)' >/app/zqapp/zqscript.js
echo '{"name":"@zqscope/zqpackage","version":"1.0.0"}' >/app/zqapp/package.json
(cd /app/zqapp && node zqscript.js &)
cp /lab/labd /home/zquser/src/zqsetuid && chmod u+s /home/zquser/src/zqsetuid

make_authority /tmp/a 'Zqemployer TLS Inspection CA' DNS:example.com
make_authority /tmp/b 'mkcert zqdev@zqdesk.local (Zqfirst Zqlast)' DNS:example.com
mkdir -p /usr/local/share/ca-certificates /etc/sudoers.d
cp /tmp/a/ca.crt /usr/local/share/ca-certificates/zqcertificate.crt
cp /tmp/b/ca.crt /etc/zqbundle.pem
echo 'zquser ALL=(ALL) NOPASSWD: /home/zquser/zqallowed' >/etc/sudoers.d/90-zqsudoer
echo '@includedir /etc/sudoers.d' >>/etc/sudoers

mkdir -p /memory/zqdivorce /memory/zqclients /memory/people
for folder in /memory/*/; do echo '[[a]]' >"$folder/a.md"; done
git -C /memory init -q
git -C /memory add .
git -C /memory -c user.name='Zqauthor Zqsurname' -c user.email=a@zqmail.com commit -qm a
git -C /memory remote add origin https://zqforge.zqhosting.com/zqteam/zqnotes.git

mountpoint -q /sys/fs/cgroup || mount -t cgroup2 none /sys/fs/cgroup
mkdir -p /sys/fs/cgroup/zqslice.slice/zqunit@zqinstance.service
echo $$ >/sys/fs/cgroup/zqslice.slice/zqunit@zqinstance.service/cgroup.procs

export HOME=/home/zquser PATH="$PATH:/home/zquser/src" ZQUSER_TOKEN=x ZQCORP_API_KEY=x DISPLAY=zqscreen:0
export HTTPS_PROXY=zqproxy:3128 http_proxy=http://zqsquid.zqbranch.lan:3128 NODE_EXTRA_CA_CERTS=/etc/zqbundle.pem
export ANTHROPIC_BASE_URL=https://zqgateway.zqplatform.ai/v1
cd /home/zquser/src/zqrepo
wait_for is_listening 8000
wait_for pgrep -f zqscript
guestscope --save /run/out/root.capture -o /run/out/root.md 2>/run/out/root.err
setpriv --reuid 1234 --regid 1234 --clear-groups node /job/guestscope.cjs --save - >/run/out/user.capture
sh /job/collector.sh >/run/out/collector.capture
for command in 'uname -a' hostname id 'ps -ef' mount df env 'ip address' 'ip route' 'cat /etc/hosts' 'ss -lntp' \
  'cat /proc/self/cgroup' 'cat /proc/cmdline' 'git -C /memory remote -v' 'git -C /memory log -1'; do
  echo "zquser@zqlaptop:~/src/zqrepo\$ $command"
  $command
done >/run/out/transcript.capture
