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
];
