import { splitWords } from "../util/text.ts";

// Words that systems and tools use, and that identify nobody. They only make a post easier to read: a word that is
// missing is replaced, which leaks nothing. Add no word that is also a person's or a company's usual name.

const FOLDERS_AND_FILES = `
  app apps archive artifacts assets backup backups base bashrc bin boot build builds bundle cache caches cert certs
  checkout cli client code common conf config configs content core current data db default defaults deleted demo
  desktop dev diff dist doc docs documents downloads drive dump env envs etc example examples exe export exports extra
  file files folder found home homes html image img include index info input inputs install lib libexec library libs
  local lock log logs lost lower main media merged misc mnt mnts module modules mount mounts net new old opt out output
  outputs package packages path pkg plugins policy private profile program project projects public readme release
  releases repo repos repository resources results root rootfs run runtime sbin scratch script scripts secrets server
  settings setup share shared shares site sites skills snap snapshot snapshots source sources spool src srv state static
  storage store swap swapfile sys system target temp template templates test tests tmp tool tools upload uploads upper
  user userdata users usr util utils var vendor venv volume volumes web work workdir worker workers workspace workspaces
  worktree worktrees www filesystem
  gitconfig gitignore gitmodules history logout zprofile zshrc`;

const ENDINGS = `
  git bak cast cer cfg cjs cnf crt csv der ini ipynb iso jar json jsonl key lock mjs pem php pid pub qcow raw sarif sock
  socket sql sqlite squashfs tar toml tsx txt xml yaml yml zip`;

const SYSTEM = `
  accounts acpi activation agetty anchors apparmor apport apt audit automount avahi basic binfmt block boot bpf bridge
  btrfs bus ceph cgroup cgroups chrony cifs clean cloud configfs console containers control coredump cpu cpuacct cpuset
  cron crypt cryptsetup daemon daily dbus debug debugfs device devices devpts devtmpfs dhclient dhcp disk dispatcher dns
  dpkg drm efi efivarfs emergency erofs event lo ro rw id ca io fs eth ext final firewall firewalld flush freezer fsck fstrim fuse fusectl
  gcsfuse generator getty graphical grow growfs grub gvfs hugepages hugetlb hugetlbfs hwdb ifup ifupdown init initrd
  iptables ipc journal journald kernel keyboard kmod kmsg label ldconfig link live load locale login logind logrotate
  loop luks lvm machine manager mapper memory misc modprobe monitor mqueue multi multipathd netns netplan network
  networkd networking nfs nftables nodes none nsfs nss ntp online openvpn overlay overlayfs partition paths perf pids
  pki plymouth polkit pool portal pre proc pstore pts ramfs random rclone rdma reap remote remount rescue resolv
  resolved rpcbind rsyslog scope scrub securityfs seed seeded selinux selinuxfs serial service services session
  sessions shm slice slices smb snapd sockets ssh sshd sshfs ssl sudoers supervisor sync sysctl sysfs sysinit syslog
  sysusers tank timer timers timesyncd tls tmpfiles tmpfs tracefs tracing transient trigger tty udev udevd udisks ufw
  unattended unconfined unified unit unix update upgrades urandom utmp uuid vfat virtio virtiofs vsock wait wants wireguard wlan tap tun veth dummy bond virbr xfs zfs
  irq sysrq zero full propagate runc burstable besteffort kubelet pod pods empty dir projected configmap shim task enforce complain`;

const SOFTWARE = `
  almalinux alpine amazon android apache arch bookworm bullseye bun cargo centos conda containerd debian deno docker
  fedora gentoo github gitlab golang gradle jammy java jenkins kubernetes linux maven miniconda mongodb moby mysql
  nginx nix nixos noble node npm nvm opensuse oracle pip pipx pnpm podman poetry postgres postgresql pyenv python redis
  rhel rocky rust rustup sles suse trixie ubuntu void vscode wolfi yarn gnu
  chrome chromium figma firefox jira linear notion playwright puppeteer sentry slack`;

const AGENTS = `
  action actions admin agent agents api assistant auth backend bot box broker browser channel chat command
  commands container controller ctl egress engine exec executor frontend gateway guest harness helper hook hooks host
  http https inference ingress internal job jobs lab launcher llm mcp mitm model models operator prompt prompts proxy
  relay rpc runner sandbox sandboxes shell sidecar socks tasks tcp tenant terminal token udp vault
  comms entities inbox journal knowledge memories notes people timeline workstreams`;

/** In the usual names of skills, tools, MCP servers and hooks. */
const KIT = `
  bash calendar call check commit compact create creator delete deploy design docx edit email end error failure fetch
  format glob grep instructions issue lint list mail notebook notification pdf permission plan post pptx pre preview
  query request review reviewer rules search send sequential skill start stop subagent submit tester thinking time todo
  use view write writer xlsx`;

const CERTIFICATES = `
  authority certificate certification corp corporate decryption development gmbh inc inspection interception
  intermediate issuing llc ltd mitmproxy mkcert prod production secure rsa ecc ecdsa security signed self staging trust trusted`;

const HOSTS = `arpa central com compute east edu gov lan localdomain localhost north org south svc west`;

/** Words that parsers look for in free text, such as the line of systemd-analyze and a TLS alert. */
const PARSED = `
  application aufs bad bcachefs bootup ecryptfs finished firmware invisible loader min name never pretty protocol
  reached required startup userspace version was yet`;

/** Words in guestscope's own masks, notes and names for inputs, and in the usual names of captures. */
const OWN = `
  after all and answer before capture denied first gave masked mounted needs not only over read reconstructed redacted
  collector compact report second secret standard the there this timeout transcript writable`;

/** Only in a model's name, since some are people's names too. */
export const MODEL_WORDS = splitWords(
  "chat coder flash instruct large latest lite max medium mini nano oss pro small turbo",
);

/** Without the names of products, since a product's maker could be the user's employer. */
export const GENERIC_WORDS = [
  FOLDERS_AND_FILES,
  ENDINGS,
  SYSTEM,
  AGENTS,
  KIT,
  CERTIFICATES,
  HOSTS,
  PARSED,
  OWN,
].flatMap(splitWords);

export const COMMON_WORDS = new Set([...GENERIC_WORDS, ...splitWords(SOFTWARE)]);
