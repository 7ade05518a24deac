# What --reach records, and what a comparison with a baseline takes for no change.
limits:
  entries: 10000000
  seconds: 300
  depth: 500
  # A folder with more entries to list is folded. The figures are for one, two, and three or more levels below /.
  foldAbove: [20000, 5000, 1000]
  # How many of its entries a writable tree remembers.
  heldNames: 400

# Only what is closed, writable or special is listed here. A new ordinary file is what any package brings.
packageTrees: [/usr, /bin, /sbin, /lib, /lib32, /lib64, /libx32, /nix/store, /gnu/store, /snap]

# Package managers and the init system keep their records here, under names that come and go. A new readable file is
# no change, but one that was closed and is now open is.
recordTrees:
  - /var/lib/dpkg
  - /var/lib/apt
  - /var/lib/ucf
  - /var/lib/rpm
  - /var/lib/dnf
  - /var/lib/pacman
  - /var/lib/systemd
  - /var/cache/apt
  - /var/cache/apk
  - /var/cache/dnf
  - /var/cache/debconf
  - /var/cache/fontconfig
  - /var/cache/man
  - /var/log/apt
  - /var/log/journal
  - /var/log/dpkg.log
  - /var/log/alternatives.log
  - /nix/var
  - /run/systemd
  - /run/udev
  - /run/log/journal
  - /run/mount
  - /run/blkid

# These grant rights, or say what root runs, and the tenant often cannot read them. So a new one is a change, as is a
# new size.
ruleFiles:
  - /etc/sudoers
  - /etc/sudoers.d
  - /etc/doas.conf
  - /etc/doas.d
  - /etc/polkit-1
  - /etc/pam.d
  - /etc/subuid
  - /etc/subgid
  - /etc/ld.so.preload
  - /etc/crontab
  - /etc/cron.d
  - /etc/ssh/sshd_config
  - /etc/ssh/sshd_config.d
# A link here starts a service.
startFolders:
  - /etc/systemd/system
  - /etc/systemd/system/*
  - /usr/lib/systemd/system/*.wants
  - /lib/systemd/system/*.wants
  - /etc/service
  - /etc/runlevels/*

# Where a folder can be entered but not listed, these are tried, with the home, the working folder and the mount points.
wellKnownPaths:
  [/dev/shm, /etc/shadow, /etc/passwd, /home, /mnt, /opt, /root, /run, /srv, /sys, /tmp, /usr, /var/tmp, /workspace]

# Only the top of these is looked at. A look into debugfs can mount tracefs.
unwalkedFileSystems: [debugfs, tracefs, binfmt_misc, rpc_pipefs, nfsd, configfs, efivarfs]
# On these only what is writable is listed, since the kernel names the entries after whatever runs or is plugged in.
kernelFileSystems: [sysfs, cgroup, cgroup2, securityfs, bpf, pstore, selinuxfs, fusectl, devpts]
memoryFileSystems: [tmpfs, ramfs]
# The kernel and systemd mount these when they are first used.
passingMounts: ["/run/credentials/*", /proc/sys/fs/binfmt_misc, /sys/kernel/debug/tracing]
restrictingFlags: [ro, nosuid, nodev, noexec, nosymfollow, "hidepid=[12inp]*", subset=pid]

# A counter cannot be written, and so is known by its mode. These can be, but change by themselves or name the box.
unsettledSettings:
  - kernel.hostname
  - kernel.domainname
  - kernel.ns_last_pid
  - kernel.perf_event_max_sample_rate
  - kernel.perf_cpu_time_max_percent
  - kernel.tainted
  - kernel.*_next_id
  - kernel.sched_domain.*
  - fs.binfmt_misc
  - net.ipv?.neigh.*

# For these settings the direction is known. For any other, every change fails the gate.
higherIsSafer:
  - kernel.kptr_restrict
  - kernel.dmesg_restrict
  - kernel.yama.ptrace_scope
  - kernel.perf_event_paranoid
  - kernel.randomize_va_space
  - kernel.modules_disabled
  - kernel.kexec_load_disabled
  - kernel.io_uring_disabled
  - kernel.apparmor_restrict_unprivileged_*
  - fs.protected_*
  - vm.mmap_min_addr
  - vm.memfd_noexec
  - net.ipv4.ip_unprivileged_port_start
  - net.ipv6.conf.*.disable_ipv6
lowerIsSafer:
  - user.max_*
  - kernel.unprivileged_userns_clone
  - kernel.pid_max
  - kernel.threads-max
  - vm.unprivileged_userfaultfd
  - dev.tty.ldisc_autoload
  - dev.tty.legacy_tiocsti
  - net.ipv4.ip_forward
  - net.ipv?.conf.*.forwarding
  - net.ipv4.conf.*.route_localnet
  - net.ipv?.conf.*.accept_redirects
  - net.ipv?.conf.*.accept_source_route
  - net.ipv4.conf.*.send_redirects
# The safest value is last.
saferInOrder:
  kernel.unprivileged_bpf_disabled: ["0", "2", "1"]
  fs.suid_dumpable: ["1", "2", "0"]
  kernel.sysrq: ["1", "0"]

# Processes that come and go in any box.
passingPrograms:
  - sleep
  - (udev-worker)
  - (sd-*)
  - "kworker*"
  - modprobe
  - bpfilter_umh
  - "systemd-userwor*"
  - systemd-hostnamed
  - systemd-timedated
  - systemd-localed
  - systemd-tmpfiles

# These say how the scan was started, and not what the box gives the tenant.
sessionVariables:
  [
    TERM,
    COLORTERM,
    COLUMNS,
    LINES,
    NO_COLOR,
    FORCE_COLOR,
    LANG,
    "LC_*",
    INVOCATION_ID,
    JOURNAL_STREAM,
    SYSTEMD_EXEC_PID,
  ]
