# What `guestscope explain` says of a term or layout.
vmm: >-
  A virtual machine monitor is the host program that builds a VM and emulates its devices. KVM is the kernel part
  below it. Only the innermost VMM is visible from inside.
microvm: >-
  A microVM is a virtual machine with almost no emulated hardware, so it boots in a fraction of a second. It has its
  own kernel, unlike a container. As a verdict, microvm means that the VMM is of this kind but cannot be named.
kvm: >-
  KVM is the part of the host's Linux kernel that runs guest code on the processor. Firecracker, Cloud Hypervisor
  and QEMU all use it, so "kvm" never names the VMM.
container: >-
  A container is a group of processes with a private view of one kernel, made of namespaces and control groups.
  Several can be stacked, and a VM can lie below.
namespace: >-
  A namespace gives processes their own view of something, such as process ids or users. The initial ones have
  fixed numbers, so any other number shows that you are inside a container.
pid-1: >-
  PID 1 is the first process, and the ancestor of all that the box starts itself. Usually it is an ordinary init such as
  systemd. A vendor's own program there controls the whole guest. In a container it is the container's init.
ppid-0: >-
  A process whose parent is shown as 0 was started from outside its PID namespace. Apart from PID 1 and the kernel's
  own thread, that means that something beyond the container put it there.
vsock: >-
  vsock is a socket between a VM and its host that needs no network. Operators use it to send commands in. It has
  ports like TCP, but does not appear in /proc/net.
virtio: >-
  virtio is the standard for devices that know they are virtual. They attach over PCI or, on minimal VMMs, at fixed
  memory addresses (MMIO).
mmio: >-
  With memory-mapped I/O a device sits at a fixed address, and no PCI bus is needed. The address, the slot size and
  the vendor number differ between VMMs.
dmi: >-
  DMI, or SMBIOS, is a firmware table with the machine's vendor and product name. Minimal VMMs write none, and an
  operator can set it to anything.
acpi: >-
  ACPI tables describe an x86 machine to its kernel. The VMM writes and signs them. The signature needs root or the
  kernel log, but any user can list the devices.
operator: >-
  The operator is whoever runs the box for you. Its control agent is the program inside that takes commands from
  outside.
tenant: The tenant is whoever runs commands in the box. While guestscope runs, that is you.
harness: >-
  The harness is the program that runs the agent's loop and calls the model. It can be inside the box or outside.
seccomp: >-
  seccomp filters the system calls that a process may make. The kernel shows how many filters there are, not what
  they say.
capability: >-
  Linux splits root's power into capabilities, such as CAP_SYS_ADMIN to mount. An ordinary user has none in effect. One that is missing from the
  bounding set was removed on purpose, and no child can regain it.
bounding-set: >-
  The bounding set is the most capabilities that a process or any of its children can ever gain.
alpn: >-
  ALPN is the part of a TLS handshake in which both sides agree on a protocol, such as h2 for HTTP/2.
wiki-link: >-
  A wiki-link is a name in double square brackets, by which one note in a vault points to another.
waiver: >-
  A waiver is an entry of a policy that lets one finding pass, for a stated reason, and perhaps only for some subjects
  or until some day.
non-dumpable: >-
  A non-dumpable process cannot be inspected by its own user. For a root process with every capability the flag is
  not observable, so guestscope reports whether inspection is allowed, and the flag only where it can be deduced.
snapshot: >-
  A VM restored from a snapshot keeps its template's memory. Its boot id, log and boot timings then describe the
  template's boot, not this start.
egress: >-
  Egress is traffic that leaves the box. A gateway can limit it, and can read it if the box trusts the gateway's
  certificate authority. --egress tests it.
gateway: >-
  A gateway is a server of the operator's that stands between the box and the internet. It can limit traffic, add
  credentials, and read TLS if the box trusts its certificate authority.
proxy: A proxy is a gateway that programs are told to use, usually by HTTPS_PROXY. They ask it to connect for them.
certificate-authority: >-
  A certificate authority signs the certificates of TLS servers. One that was added to a box lets its owner pose as any
  server to that box.
inference-endpoint: >-
  An inference endpoint is the path at which a model's API answers, such as /v1/messages. A program that holds one can
  call a model.
control-agent: A control agent is the operator's program inside the box that takes commands from outside.
backend: The backend is the operator's service outside the box, which sends it commands. It is never seen, only inferred.
hypervisor: A hypervisor runs virtual machines. On Linux it is KVM together with a VMM.
bare-metal: Bare metal is a real machine, with no hypervisor under it.
seal: >-
  A seal is a barrier that holds against the tenant: a program that cannot be changed, or a process that cannot be
  inspected even by root or its own user.
layout: The layout says where the agent's harness lives, and how it is kept from the tenant.
catalogue: >-
  The catalogue is guestscope's list of VMMs, containers, platforms and programs, with the markers of each. What is
  taken from it was reported by others, and not seen in this box.
marker: A marker, or signal, is a path, process, variable or other value that the catalogue knows from one product.
confidence: >-
  Confidence is high for evidence that only one product has, medium for one strong sign or for an absence, and low for
  anything weaker.
attestation: Attestation is proof, signed by hardware, of what a machine runs. Nothing that guestscope reads is such proof.
capture: A capture is all that a scan read, redacted. --save keeps it, and any report can be made from it again.
boot-line: The boot line is what the VMM or boot loader tells the kernel. Any user can read it in /proc/cmdline.
init: init is the first program that the kernel starts. It becomes PID 1.
unit: A unit is systemd's description of one service, mount or the like. Whoever can change it decides what runs.
interrupt: An interrupt is a device's signal to the kernel. /proc/interrupts counts them.
template: A template is the VM that a snapshot was saved from. Every box restored from it shares its boot.
balloon: A balloon is a virtio device through which the host takes unused memory back from a VM.
luks: LUKS is Linux's format for encrypted disks. It keeps a header, so that the disk can be opened again.
verity: dm-verity checks each block of a read-only disk against a hash, so that it cannot be altered unnoticed.
overlay: An overlay lays a writable folder over read-only ones. It is the usual root of a container.
vault: A vault is a folder of Markdown notes, usually in git, in which an agent keeps its memory.
nonewprivs: With NoNewPrivs set, no program that a process starts can gain privileges, not even a setuid one.
yama: Yama is the kernel's rule for which processes may attach to which, from 0 (the same user's) to 3 (none).
setuid: A setuid program runs as its owner, whoever starts it. A shell that is setuid root makes anyone root.
control-group: A control group, or cgroup, is how the kernel limits the CPU, memory and processes of a container or service.
sealed-operator: >-
  The vendor's harness runs inside the box, started by the platform, with a barrier between it and the tenant, and its
  traffic leaves through a gateway.
rented-surface: >-
  A control agent runs what a backend sends, and no harness was found inside. The verdict rests on an absence, so it
  is never above medium confidence.
resident-harness: The harness runs inside the box, but is not shown to be both sealed and behind a gateway.
local-wrapper: A jail around single commands on somebody's own kernel. The harness, if any, is outside it.
plain-compute: An isolated machine with no control agent and no harness in view.
no-sandbox: No VM, container or jail was detected, although their signs were looked for.
undetermined: Too little was seen to tell the layout. The report says why, and which command would settle it.
sse: >-
  With server-sent events (SSE), a server keeps one HTTP response open and writes to it piece by piece. Model APIs stream
  their replies this way. Unlike a WebSocket it is plain HTTP, so it passes through any proxy.
server-sent-event: Server-sent events are how a model's API streams a reply over plain HTTP. See SSE.
http/2: HTTP/2 is the version of HTTP that carries many requests over one connection. Both sides choose it by ALPN.
tls: TLS is the encryption under HTTPS. A client trusts a server because a certificate authority signed its certificate.
mitm: >-
  A man in the middle (MITM) sits between a client and a server and poses as each to the other. A gateway that intercepts
  TLS is one, and can be because its certificate authority was added to the box.
ca: A CA is a certificate authority, which signs the certificates of TLS servers.
sts: >-
  The Security Token Service (STS) is how AWS hands out temporary keys. They expire within hours, so a leaked copy is soon
  useless. Their ids start with ASIA, where permanent ones start with AKIA.
oauth: OAuth is a standard for giving a program a token that stands for a user's consent, in place of a password.
refresh-token: A refresh token lets its holder get new OAuth tokens, so it lasts until it is revoked.
mcp: >-
  The Model Context Protocol (MCP) is how a harness talks to the servers that give its agent tools. Such a server is a
  child process or a URL, and is listed in the harness's settings.
kit: >-
  An agent's kit is what its harness gives the model to work with: skills, tools, MCP servers, hooks, subagents,
  instruction files, a system prompt and a place for memory.
skill: >-
  A skill is a folder with a SKILL.md file of instructions for one kind of task, and often some scripts. The model is
  told each skill's name, and reads the rest when it needs it.
hook: >-
  A hook is a command that the harness itself runs at some event, such as before each tool call. Hooks are often used to
  enforce limits, and they run without asking.
subagent: >-
  A subagent is a second model conversation, with its own prompt and tools, to which the agent can hand a task.
instruction-file: >-
  An instruction file, such as AGENTS.md, is added to the model's prompt whenever the agent works in that folder.
system-prompt: >-
  The system prompt is the text that a harness sends to the model before the user's first message.
placeholder: >-
  A placeholder stands where a credential would, such as a token whose value is "proxy-injected". A proxy outside the
  box swaps in the real one, so the agent has nothing to leak.
vnc: >-
  VNC is a protocol for seeing and controlling a desktop from another machine.
debugging-port: >-
  A browser's debugging port speaks the Chrome DevTools Protocol. Whoever connects can read its pages and cookies, and
  act as its user, with no password.
gcc: >-
  GCC is the GNU C compiler, with which most Linux kernels are built.
tool-call: A tool call is a model's request that its harness do something, such as run a command or read a file.
prompt-injection: A prompt injection is text, as on a web page, that an agent reads and mistakes for its user's orders.
graphql: GraphQL is a way to call a web API in which the client sends a query to a single URL.
s3: S3 is the file storage service of AWS. Its files are kept in buckets.
git-bundle: A git bundle is a whole repository, with its history, in one file.
git-remote: A git remote is another copy of a repository, to which commits are pushed.
rdinit: >-
  The kernel parameter rdinit= names the program in the initial RAM disk that the kernel runs as PID 1. A vendor uses it
  to start its own control agent before any of the box's disks is mounted.
pci=off: >-
  The kernel parameter pci=off tells the kernel not to look for a PCI bus. A microVM often has none, and attaches its
  devices over MMIO. Firecracker passes it by default, but other VMMs may too.
reboot=k: >-
  The kernel parameter reboot=k makes the kernel reboot through the keyboard controller. Firecracker emulates just enough
  of one to notice that, and stops the VM.
pci: PCI is the bus to which a PC's devices attach. Each device there has a vendor id, which can give the VMM away.
kernel: The kernel is the core of the operating system. A VM has one of its own, and a container shares one.
kernel-parameter: A kernel parameter is one word of the boot line, such as root=/dev/vda.
firmware: Firmware is the code and the tables that a machine, real or virtual, provides before any kernel starts.
device-tree: A device tree describes the hardware to the kernel on arm64, as ACPI does on x86.
mp-table: The MP table is an old firmware table that lists a machine's processors. The VMM that writes it signs it.
system-call: A system call is how a program asks the kernel for something, such as to open a file.
systemd: systemd is the init of most Linux distributions. It starts and watches the services.
user-namespace: >-
  A user namespace maps the users inside it to others outside, so that root in a container can be an ordinary user to the
  kernel.
security-module: A security module, such as AppArmor or SELinux, is a part of the kernel that can refuse even root.
dm-verity: dm-verity is the kernel's check of each block of a read-only disk against a hash. See verity.
dm-crypt: >-
  dm-crypt is the kernel's disk encryption. In its plain form the disk has no header, and a box often uses a new key at
  each boot, so that nothing on the disk can be read afterwards.
cold-boot: In a cold boot the kernel starts from nothing, unlike in a restore from a snapshot.
default-route: The default route is where the kernel sends traffic for any address that it has no other route to.
dns: DNS turns a host name into an address. An entry in /etc/hosts overrides it.
allow-list: An allow-list names the only hosts that may be reached. Everything else is refused.
link-local: A link-local address, in 169.254.0.0/16 or fe80::/10, works only on one network link and is never routed.
loopback: Loopback is the network interface by which a machine talks to itself, as 127.0.0.1.
unix-socket: A Unix socket connects two programs on one kernel, and appears as a file.
uid: A uid is the number of a user. Root's is 0.
stock: A stock program is one that Linux distributions ship, such as systemd, sshd or bash.
stand-in: A stand-in, such as user1 or host1, replaces a private name in a post. --keep-names turns that off.
vm: A virtual machine (VM) is a computer that a program emulates. It runs a kernel of its own, apart from its host's.
host: The host is the machine that runs a VM or a container. What runs inside a VM is its guest.
pid: A PID is the number of a process. PPID is the number of the process that started it.
tcp: TCP is the protocol under most network traffic. A server listens on a numbered port, and clients connect to that.
http: HTTP is the protocol of the web, and of most APIs.
https: HTTPS is HTTP inside TLS, usually on port 443.
api: An API is the interface by which a program calls a service, such as a model.
rfc: An RFC is a numbered internet standard. RFC 5737 and RFC 2544 reserve address ranges that the internet never routes.
ascii: ASCII is the standard that gives each letter a number, so that 0x51 is Q.
aws: Amazon Web Services (AWS) is Amazon's cloud.
ec2: EC2 is the service of AWS that rents out VMs and physical machines.
ci: Continuous integration (CI) is a service that builds and tests code after each change.
xfce: XFCE is a small graphical desktop for Linux. A box has one so that its agent can use a browser or other programs.
xvfb: Xvfb is a display that exists only in memory, so that a desktop can run with no screen.
paravirtual: A paravirtual device knows that it is virtual, and talks to the VMM directly. virtio devices are.
pod: A pod is a group of containers that Kubernetes starts together, and that share a network address.
kubelet: The kubelet is the program on each Kubernetes machine that starts its pods.
