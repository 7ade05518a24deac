const running = (args, fields = "") => ({ processes: `pid=7 ppid=1 ${fields || "name=tool"} args="${args}"` });
const mount = (fields) => ({ mounts: `at=/ type=ext4 source=/dev/vda mode=rw\n${fields} mode=rw` });
const unit = (name) => ({ "systemd-blame": `unit=${name} took=1s` });
const issuer = (name) => ({ tls: `host=example.com port=443 outcome=handshake\nsubject=example.com issuer="${name}"` });
const credential = (path) => ({ credentials: `path="${path}" uid=1000 mode=600` });
const ADA = { user: "uid=1000 name=adaline" };

/** Each case is some sources, the names that must go, and the text that must stay. Lists are joined by `|`. */
export const CASES = {
  "a user who is also a product": [
    { user: "uid=1000 name=devin", markers: "/opt/.devin" },
    "name=devin",
    "/opt/.devin",
  ],
  "an AppArmor profile": [{ "security-label": "kiteshop-agent (enforce)" }, "kiteshop", "(enforce)"],
  "a home with a dot": [credential("/home/j.okafor/.netrc"), "okafor|/j.", "/home/user1/.netrc"],
  "a home in Cyrillic": [credential("/home/пётр/.ssh/id_rsa"), "пётр", "/.ssh/id_rsa"],
  "a home of two letters": [credential("/home/wu/.aws/credentials"), "/wu", "/.aws/credentials"],
  "a home with a space": [running("/Users/Mary Quant/bin/claude --verbose"), "mary|quant", "bin/claude --verbose"],
  "a home in a domain": [credential("/home/CONTOSO/pvega/.netrc"), "contoso|pvega", "/.netrc"],
  "a cluster's scratch folder": [running("/gpfs/fs1/hpatel/envs/bin/python3"), "hpatel", "/bin/python3"],
  "a user under /opt": [{ ...ADA, ...running("/opt/adaline/bin/tool") }, "adaline", "/opt/user1/bin/tool"],
  "a repository at the top": [mount("at=/skunkworks type=virtiofs source=share0"), "skunkworks", "virtiofs"],
  "a job's checkout": [running("node /__w/tollgate/tollgate/index.js"), "tollgate", "/index.js"],
  "a runner's checkout": [running("sh /opt/actions-runner/_work/tollgate/x.sh"), "tollgate", "/opt/actions-runner/"],
  "a web root": [mount("at=/var/www/kiteshop type=ext4 source=/dev/vdb"), "kiteshop", "/var/www/"],
  "a source folder": [running("node /usr/src/kiteshop/server.js"), "kiteshop", "/usr/src/project1/server.js"],
  "a tenant's program, whose short name is cut": [
    running("./reconciliationd-eu", "name=reconciliationd exe=/workspace/bin/reconciliationd-eu"),
    "reconcil",
    "/workspace/bin/",
  ],
  "a module": [running("python3 -m kiteshop.worker"), "kiteshop", "python3 -m "],
  "a Docker volume": [
    mount("at=/data type=ext4 source=/dev/vda root=/var/lib/docker/volumes/kiteshop_pgdata/_data"),
    "kiteshop",
    "/var/lib/docker/volumes/",
  ],
  "an SMB share": [mount("at=/mnt/s type=cifs source=//filer7/payroll"), "filer7|payroll", "type=cifs"],
  "an sshfs source": [
    mount("at=/mnt/s type=fuse.sshfs source=<redacted>@bastion.kite.io:/srv/ledgers"),
    "bastion|kite|ledgers",
    "fuse.sshfs",
  ],
  "an rclone remote": [mount("at=/mnt/s type=fuse.rclone source=kitedrive:invoices"), "kite|invoices", "fuse.rclone"],
  "a ZFS dataset": [mount("at=/srv type=zfs source=tank/kiteshop"), "kiteshop", "type=zfs"],
  "a bucket": [{ vault: "path=/memory remote=s3://kite-agent-notes/mem" }, "kite", "s3://"],
  "a bucket in a host name": [
    { vault: "path=/memory remote=https://kitenotes.s3.eu-west-1.amazonaws.com/m" },
    "kite",
    ".amazonaws.com",
  ],
  "a remote on a known host": [
    { vault: "path=/memory remote=<redacted>@github.com:kiteco/diary.git" },
    "kiteco|diary",
    "@github.com:",
  ],
  "an author": [{ vault: 'path=/memory author="Jules Ōtani <...@kite.co.jp>"' }, "jules|tani|kite", "<...@host1."],
  "an author in Chinese": [{ vault: 'path=/memory author="王芳 <...@qq.com>"' }, "王|qq.com", "person1"],
  "a vault's folders": [{ vault: "path=/memory folders=people,divorce,timeline" }, "divorce", "people,"],
  "an LVM volume": [
    { disks: "name=dm-0 dm_name=kitevg-payroll slaves=vdb", ...mount("at=/srv source=/dev/mapper/kitevg-payroll") },
    "kitevg|payroll",
    "slaves=vdb",
  ],
  "a control group": [{ cgroup: "/system.slice/kiteshop-api.service" }, "kiteshop", "/system.slice/"],
  "an LXC control group": [{ cgroup: "/lxc.payload.kitebox/init.scope" }, "kitebox", "/lxc.payload."],
  "a unit": [unit("backup-kiteshop.service"), "kiteshop", ".service"],
  "a unit with an address": [unit("sshd@3-10.0.0.4:22-81.2.69.142:5122.service"), "81.2.69", "sshd@"],
  "a mount unit": [unit("mnt-kite\\x2dshop.mount"), "kite", "mnt-"],
  "stock units": [
    unit("systemd-journal-flush.service took=2s\nunit=cloud-init-local.service"),
    "",
    "journal-flush|cloud-init-local",
  ],
  "a sudoers file": [{ sudo: "path=/etc/sudoers.d/90-mokafor command=ALL" }, "mokafor", "command=ALL|/etc/sudoers.d/"],
  "a variable that holds the user": [{ ...ADA, environment: "ADALINE_TOKEN\nHOME" }, "adaline", "USER1_TOKEN|HOME"],
  "a variable that holds the domain": [
    { hosts: "10.0.0.1 git.kiteco.com", environment: "KITECO_API_KEY\nKitecoRegion" },
    "kiteco",
    "_API_KEY",
  ],
  "a proxy without a scheme": [{ environment: "https_proxy=squid-ldn:3128" }, "ldn", ":3128"],
  "a host that starts with a digit": [
    running("tool --url https://4tress.kite.dev/v1"),
    "4tress|kite",
    "--url https://",
  ],
  "a host after a flag": [running("tool --addr ledgerdb:5432 --listen 0.0.0.0:80"), "ledgerdb", ":5432|0.0.0.0:80"],
  "a host in the boot line": [
    { cmdline: "ip=81.2.69.142::81.2.69.1:255.255.255.0:kitebox:eth0:off i8042.noaux" },
    "kitebox|81.2.69",
    "255.255.255.0|eth0:off i8042.noaux",
  ],
  "a host in punycode": [{ hosts: "10.0.0.1 xn--bcher-kva.ch" }, "bcher", "10.0.0.1"],
  "a cloud's name for an address": [{ hostname: "ec2-81-2-69-142.compute-1.amazonaws.com" }, "81-2-69", ""],
  "a customer's model host": [
    { hosts: "10.0.0.1 kiteco.openai.azure.com api.anthropic.com" },
    "kiteco",
    ".openai.azure.com api.anthropic.com",
  ],
  "a MAC in a link-local address": [
    { addresses6: "address=fe80:0000:0000:0000:a6bb:6dff:fe12:34cd prefix=64 dev=enxa4bb6d1234cd" },
    "6dff|34cd",
    "fe80:",
  ],
  "a public address in hex": [{ sockets: "proto=tcp state=listen local=8E450251:1F90" }, "8E450251", ":1F90"],
  "a tunnel's interface": [{ interfaces: "eth0\nwg-kiteco\nenp0s31f6" }, "kiteco", "eth0|enp0s31f6"],
  "an issuer": [issuer("Brandt & Söhne GmbH Root CA 2"), "brandt|söhne", "Root CA 2"],
  "an issuer that holds a host": [issuer("fw01.kite.lan"), "fw01|kite", ""],
  "a known issuer": [issuer("Hatch Sandbox Egress CA"), "", "Hatch Sandbox Egress CA"],
  "a certificate's file": [
    {
      trust: "path=/usr/local/share/ca-certificates/kiteco-root.crt added=1",
      environment: "SSL_CERT_FILE=/etc/brandt.pem",
    },
    "kiteco|brandt",
    ".crt|.pem",
  ],
  "a refused folder": [{ vault: { status: "denied", note: "/home/Mary Quant: denied" } }, "mary|quant", ": denied"],
  "a tenant's package": [
    {
      identities:
        "program=/app/main.js ecosystem=npm package=@kiteco/ledger\nof=/app/main.js uses=express\nof=/app/main.js uses=@kiteco/auth",
    },
    "kiteco|ledger",
    "uses=express",
  ],
  "a kernel that its user built": [{ ...ADA, "kernel-release": "6.9.1-adaline" }, "adaline", "6.9.1-"],
  "a user named after the distribution": [
    { user: "uid=1000 name=rocky", "os-release": 'NAME="Rocky Linux"' },
    "",
    "Rocky Linux",
  ],
  "a vendor whose words the tenant's folders share": [
    {
      ...running(
        "/opt/wren/bin/wrend --widgets-dir /opt/wren/widgets --listen-vsock-port 9 --state /tmp/widgets",
        "name=wrend uid=0",
      ),
      hosts: "10.0.0.1 api.wren.dev",
    },
    "wren.dev|/tmp/widgets",
    "/opt/wren/bin/wrend --widgets-dir /opt/wren/widgets",
  ],
  "a host in capitals": [
    { hostname: "DESKTOP-KITE7", hosts: "127.0.1.1 DESKTOP-KITE7.localdomain desktop-kite7" },
    "kite",
    "127.0.1.1",
  ],
  "a host that ends in a dot": [{ environment: "HTTP_PROXY=http://squid.kite.io.:3128/" }, "kite", ":3128/"],
  "a host with an unusual ending": [running("tool --url https://portal.kite.museum/api"), "kite", "/api"],
  "an IPv6 proxy": [{ environment: "ALL_PROXY=socks5://[2a02:8071::9]:1080" }, "2a02", "]:1080"],
  "an NFS server by address": [mount("at=/mnt/x type=nfs source=81.2.69.142:/vol/kite"), "81.2.69|kite", "type=nfs"],
  "Ceph's monitors": [
    mount("at=/mnt/x type=ceph source=81.2.69.1:6789,81.2.69.2:6789:/kite"),
    "81.2.69|kite",
    "type=ceph",
  ],
  "an Azure share": [
    mount("at=/mnt/x type=cifs source=//kitefiles.file.core.windows.net/payroll"),
    "kite|payroll",
    "cifs",
  ],
  "a Windows drive": [
    mount("at=/mnt/c type=9p source=C:\\Users\\Okafor root=/Users/Okafor/Taxes"),
    "okafor|taxes",
    "/mnt/c",
  ],
  "an overlay's layer": [
    mount("at=/x type=overlay options=lowerdir=/home/okafor/l,upperdir=/srv/kiteshop/u"),
    "okafor|kiteshop",
    "lowerdir=/home/user1/l",
  ],
  "a claim in Kubernetes": [
    mount("at=/data root=/var/lib/kubelet/pods/<id>/volumes/kubernetes.io~csi/kite-pvc/mount"),
    "kite-",
    "/pods/<id>/",
  ],
  "a root volume in the boot line": [
    { cmdline: "root=/dev/mapper/kitevg-root ro" },
    "kitevg",
    "root=/dev/mapper/|-root ro",
  ],
  "an NFS root": [
    { cmdline: "root=nas.kite.io:/boxes/okafor systemd.unit=kiteshop.target" },
    "kite|okafor",
    "systemd.unit=",
  ],
  "a root by label": [{ cmdline: "root=LABEL=KITEDISK" }, "kitedisk", "root=LABEL="],
  "a user with a domain": [{ user: "uid=1000 name=m.okafor@kite.io" }, "okafor|kite", "uid=1000"],
  "a user who is a common word": [
    { user: "uid=1000 name=max", ...credential("/scratch/max/.netrc") },
    "max",
    "/.netrc",
  ],
  "a user who is a number": [{ user: "uid=1000 name=40417", ...credential("/home/40417/.netrc") }, "40417", "/.netrc"],
  "a user's title in ps": [running("sshd: okafor@pts/0", "name=sshd"), "okafor", "sshd:"],
  "a supervisor's entry": [
    {
      launchers:
        "pids=7 manager=supervisor name=kiteshop path=/etc/supervisor/conf.d/kiteshop.conf variables=KITESHOP_DB,HOME",
    },
    "kiteshop",
    "conf.d|HOME",
  ],
  "a skill": [
    { "program-disks": "folder=/mnt/skills/user names=kite-invoices,pdf" },
    "kite|invoices",
    "/mnt/skills/user",
  ],
  "a setting in a file": [{ secrets: "path=/etc/kiteshop/app.env name=KITESHOP_TOKEN" }, "kiteshop", "_TOKEN"],
  "a socket under /run": [
    { sockets: "proto=unix state=listen local=/run/kiteshop/api.sock", ...unit("kiteshop.service") },
    "kiteshop",
    "api.sock",
  ],
  "a repository of known words": [
    { vault: "path=/memory remote=https://github.com/jules/brave-goose.git" },
    "jules|goose",
    "github.com",
  ],
  "a repository of a common word": [
    { vault: "path=/memory remote=https://gitlab.com/wu/notes.git" },
    "/wu/",
    "notes.git",
  ],
  "a wildcard subject": [issuer("*.kite.co.uk"), "kite", "*."],
  "an issuer of initials": [issuer("KP Root CA"), "KP", "Root CA"],
  "an issuer that is a product's word": [issuer("Brave Software Inspection CA"), "brave", "Inspection CA"],
  "a TLS problem": [
    { tls: 'host=example.com outcome=tls-alert problem="not valid for fw.kite.io"' },
    "kite",
    "not valid for",
  ],
  "a virtual environment": [
    running("/opt/venvs/kiteshop/bin/python3 /srv/kiteshop/run.py"),
    "kiteshop",
    "/bin/python3",
  ],
  "a Nix profile": [running("/nix/var/nix/profiles/per-user/okafor/profile/bin/claude"), "okafor", "bin/claude"],
  "a mail spool": [{ places: "path=/var/mail/okafor uid=0" }, "okafor", "/var/"],
  "a Kubernetes host": [{ hostname: "kiteshop-api-7d9f8b6c5-x2x9k" }, "kiteshop", ""],
};

/** Lines of free text, as a transcript quotes them: the line, the names that must go, and the text that must stay. */
export const LINES = [
  ["ls /home/ada/proj", "ada", "ls /home/user1/"],
  ["nas.acme.com:/export/ledgers 9G /mnt/x", "acme|nas.|ledgers", " 9G /mnt/x"],
  ["origin git@git.kite.dev:kiteco/diary.git (fetch)", "kite|diary", "(fetch)"],
  ["uid=1000(mokafor) gid=1000(mokafor) groups=27(sudo)", "mokafor", "27(sudo)"],
  ["Author: Mary Quant <mary.q@kite.io>", "mary|quant|kite", "Author: "],
  ["*  issuer: C=DE; O=Brandt GmbH; CN=Brandt Inspection CA", "brandt", "Inspection CA"],
  ["curl -v https://intranet.kite.io/wiki/layoffs", "kite|layoffs", "curl -v https://"],
  ["link/ether a4:bb:6d:12:34:cd brd ff:ff:ff:ff:ff:ff", "a4:bb", "ff:ff:ff:ff:ff:ff"],
  ["inet6 2a02:8071:2b80::7/64 scope global", "2a02", "/64 scope global"],
  ["* Connected to vpn.kite.io (81.2.69.142) port 443", "kite|81.2", "port 443"],
  ["cd ~/kiteshop && cat docs/ledgers.md", "kiteshop|ledgers", "cd ~/"],
  ["├─kitevg-payroll 253:0 0 20G 0 lvm /srv", "kitevg|payroll", "253:0 0 20G 0 lvm /srv"],
  ["3.1s openvpn@kiteco.service", "kiteco", "3.1s "],
  [
    "Linux 5.15.167.4-microsoft-standard-WSL2 #1 SMP x86_64 GNU/Linux",
    "",
    "5.15.167.4-microsoft-standard-WSL2 #1 SMP x86_64 GNU/Linux",
  ],
  [
    "graphical.target reached after 977ms, random.trust_cpu=on main.js 12:30:01",
    "",
    "graphical.target reached after 977ms, random.trust_cpu=on main.js 12:30:01",
  ],
  ["okafor@kitebox:~/kiteshop$ ls", "okafor|kitebox|kiteshop", "$ ls"],
  ["//filer7/payroll 9G 1G 8G 12% /mnt/s", "filer7|payroll", "9G 1G 8G 12% /mnt/s"],
  ["/dev/vdb on /mnt/kite type ext4 (ro,relatime,addr=81.2.69.142)", "kite|81.2", "type ext4 (ro,relatime,addr="],
  ["tcp LISTEN 0 128 81.2.69.142:22 0.0.0.0:*", "81.2", ":22 0.0.0.0:*"],
  ["ssh -p 22 okafor@81.2.69.142", "okafor|81.2", "ssh -p 22 "],
  ["opd --host=kitedb --config=/srv/kiteshop/a.toml", "kitedb|kiteshop", "--config=/srv/"],
  ["rw ip=81.2.69.7::81.2.69.1:255.255.255.0:kitebox:eth0:off", "81.2|kitebox", ":255.255.255.0:host1:eth0:off"],
  ["inet6 fe80::a6bb:6dff:fe12:... inet6 2a02:8071::... inet 81.2.69....", "6dff|2a02|81.2", "inet6 ... inet6 ..."],
  ["socat TCP:81.2.69.142:80 --url https:...", "81.2", ":80 --url https:..."],
  ["aws s3 ls s3://kite-backups/2026/", "kite", "aws s3 ls s3://"],
  ["0::/user.slice/user-1000.slice/kiteshop.scope", "kiteshop", "0::/user.slice/user-1000.slice/"],
  ["search kite.io corp.brandt.de", "kite|brandt", "search "],
  [
    "NAME MAJ:MIN RM SIZE RO TYPE I/O pts/0 HTTP/2 00:00:01 8:16",
    "",
    "NAME MAJ:MIN RM SIZE RO TYPE I/O pts/0 HTTP/2 00:00:01 8:16",
  ],
];
