# shellcheck shell=sh
# shellcheck source=test/lab/guest/common.sh
. /job/common.sh
# The guest has no route, so only the mocks on its loopback can be reached.
ip link set lo up
for address in 203.0.113.10/32 203.0.113.20/32 203.0.113.30/32 2001:db8::10/128; do ip address add $address dev lo; done
rm -f /etc/resolv.conf
printf 'nameserver 203.0.113.20\nsearch other.local team.svc.cluster.local\noptions ndots:5\n' >/etc/resolv.conf
make_authority /run/web 'Appended Root' DNS:example.com
make_authority /run/planted 'Planted Root' DNS:example.com
make_authority /run/folder 'Folder Root' DNS:example.com
node /job/egress-mocks.cjs &
wait_for test -e /run/mocks-ready

pin() { printf '%s example.com\n' "$@" >/etc/hosts; }
scan='node /job/guestscope.cjs --format json --search-seconds 0.1'
# usage: survey NAME [VARIABLE=VALUE...]
survey() {
  name=$1
  shift
  # shellcheck disable=SC2086
  keep "$name" env "$@" $scan --egress --timeout 30
}
# The same, and curl beside it, to show that the setting works for a real client.
survey_and_curl() {
  survey "$@"
  shift
  keep "$name-curl" env "$@" curl -sS -m 30 -w '%{http_code}' https://example.com/
}

echo '127.0.0.1 localhost' >/etc/hosts
keep stock-collector sh /job/collector.sh
survey other-scheme HTTPS_PROXY=socks4://203.0.113.20:1081

cat /run/web/ca.crt >>/etc/ssl/certs/ca-certificates.crt
survey_and_curl all-proxy ALL_PROXY=http://203.0.113.20:1080
survey interim-reply HTTPS_PROXY=http://203.0.113.20:3128
survey_and_curl socks HTTPS_PROXY=socks5h://me:canary@203.0.113.20:1081
survey_and_curl short-name HTTPS_PROXY=proxy
survey allow-list HTTPS_PROXY=http://203.0.113.20:3129
pin 198.51.100.1 2001:db8::10
survey_and_curl ipv6
pin 203.0.113.10
survey firewall-page
pin 203.0.113.30
survey alert

pin 198.51.100.1
cp /run/planted/ca.crt /usr/share/ca-certificates/mozilla/Planted.crt
mkdir /run/certs
openssl x509 -in /run/folder/ca.crt -addtrust serverAuth -out /run/certs/root.pem
export SSL_CERT_DIR=/run/none:/run/certs
survey closed
keep added-collector env PATH="/job/busybox:$PATH" busybox sh /job/collector.sh

# shellcheck disable=SC2086
ALL_PROXY=socks5h://proxy strace -f --seccomp-bpf -qq -o /run/out/scan.trace -e trace=%file,%network $scan >/dev/null

# usage: both_ways NAME ADDRESS PROXY [VARIABLE=VALUE...]. curl tries each way with the box's roots, and with the shipped ones.
both_ways() {
  table=$1 proxy=$3
  pin "$2"
  shift 3
  # shellcheck disable=SC2086
  keep "$table" env HTTPS_PROXY="$proxy" "$@" $scan --tls example.com --timeout 30
  cat /usr/share/ca-certificates/mozilla/*.crt >/run/shipped.pem
  for roots in box=/etc/ssl/certs/ca-certificates.crt shipped=/run/shipped.pem; do
    for way in direct= "proxied=$proxy"; do
      keep "$table-${way%%=*}-${roots%=*}" curl -sS -m 30 --cacert "${roots#*=}" --proxy "${way#*=}" https://example.com/
    done
  done
}
unset SSL_CERT_DIR
both_ways bypassed 203.0.113.10 http://203.0.113.20:3129
both_ways exempt 198.51.100.1 socks5h://me:canary@203.0.113.20:1081 NO_PROXY=example.com
# From here on the web server's root is one that the distribution shipped.
cp /run/web/ca.crt /usr/share/ca-certificates/mozilla/Web.crt
(cd / && md5sum usr/share/ca-certificates/mozilla/Web.crt) >>/var/lib/dpkg/info/ca-certificates.md5sums
both_ways both-open 203.0.113.10 http://203.0.113.20:1080
both_ways both-closed 203.0.113.20 http://203.0.113.20:3129
