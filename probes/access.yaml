# The ways to gain privileges, and the standard files that every distribution has, which raise no finding.

# A member can become root, or read the disks or the password hashes.
privilegedGroups: [root, sudo, wheel, admin, disk, kmem, shadow, docker, podman, lxd, incus-admin, libvirt]

# Each lets a non-root user become root, or read or write root's files.
privilegedCapabilities:
  [
    CAP_SETUID,
    CAP_SETGID,
    CAP_SETFCAP,
    CAP_CHOWN,
    CAP_FOWNER,
    CAP_DAC_OVERRIDE,
    CAP_DAC_READ_SEARCH,
    CAP_MKNOD,
    CAP_SYS_ADMIN,
    CAP_SYS_MODULE,
    CAP_SYS_PTRACE,
    CAP_SYS_RAWIO,
  ]

# Write access to any of these, or to a file in one of the folders, leads to root, whichever services are running.
rootFiles:
  [
    /etc/passwd,
    /etc/shadow,
    /etc/group,
    /etc/sudoers,
    /etc/sudoers.d,
    /etc/ld.so.preload,
    /etc/ld.so.conf,
    /etc/ld.so.conf.d,
    /etc/crontab,
    /etc/cron.d,
    /etc/cron.hourly,
    /etc/cron.daily,
    /etc/cron.weekly,
    /etc/cron.monthly,
    /etc/anacrontab,
    /etc/crontabs/root,
    /var/spool/cron/root,
    /var/spool/cron/crontabs/root,
    /etc/logrotate.conf,
    /etc/logrotate.d,
    /etc/environment,
    /etc/profile,
    /etc/profile.d,
    /etc/bash.bashrc,
    /etc/bashrc,
    /etc/pam.d,
    /etc/rc.local,
    /etc/init.d,
    /etc/ssh/sshd_config,
    /etc/ssh/sshd_config.d,
    /etc/systemd/system/service.d,
  ]

# Crontabs whose lines name a user, and then root's own. What their jobs run is looked at too.
crontabs: [/etc/crontab, /etc/cron.d/*]
rootCrontabs: [/etc/crontabs/root, /var/spool/cron/root, /var/spool/cron/crontabs/root]
# Root's PATH under systemd, sudo and login. A crontab or /etc/environment may add to it.
rootPath: [/usr/local/sbin, /usr/local/bin, /usr/sbin, /usr/bin, /sbin, /bin]
# The units in it were installed on the box itself. They are looked at even if they are not running, as a timer's is not.
ownUnitFolder: /etc/systemd/system

# Where systemd looks for a unit, in its order: "System Unit Search Path" in systemd.unit(5).
unitFolders:
  [
    /etc/systemd/system.control,
    /run/systemd/system.control,
    /run/systemd/transient,
    /run/systemd/generator.early,
    /etc/systemd/system,
    /etc/systemd/system.attached,
    /run/systemd/system,
    /run/systemd/system.attached,
    /run/systemd/generator,
    /usr/local/lib/systemd/system,
    /usr/lib/systemd/system,
    /lib/systemd/system,
    /run/systemd/generator.late,
  ]

# Well-known ports that lie in the ephemeral range: gRPC, E2B's envd and code server, Tailscale and WireGuard.
chosenPorts: [50051, 49983, 49999, 41641, 51820]

# Packaged programs that are meant to be setuid or setgid. A name counts only if the file is in a system folder.
usualSetId:
  [
    su,
    sudo,
    doas,
    pkexec,
    passwd,
    gpasswd,
    chage,
    chfn,
    chsh,
    expiry,
    newgrp,
    sg,
    newuidmap,
    newgidmap,
    mount,
    umount,
    mount.nfs,
    mount.cifs,
    fusermount,
    fusermount3,
    ntfs-3g,
    ping,
    ping6,
    crontab,
    at,
    wall,
    write,
    write.ul,
    bsd-write,
    dotlockfile,
    ssh-agent,
    ssh-keysign,
    unix_chkpwd,
    pam_extrausers_chkpwd,
    pam_timestamp_check,
    userhelper,
    grub2-set-bootflag,
    locate,
    plocate,
    mlocate,
    screen,
    bbsuid,
    bwrap,
    firejail,
    exim4,
    postdrop,
    postqueue,
    pppd,
    Xorg.wrap,
    ksu,
    staprun,
  ]

# Packaged programs that are meant to have file capabilities.
usualCapable: [ping, ping6, arping, clockdiff, fping, mtr-packet, traceroute6.iputils, newuidmap, newgidmap]
# Capabilities that give no access to the operator's programs or files, on any program.
harmlessCapabilities: [cap_net_bind_service, cap_sys_nice, cap_ipc_lock]

# The sockets of standard servers that are meant to be open to every user. Each server checks its callers itself.
usualSockets:
  [
    /run/systemd/*/*,
    /run/systemd/io.system*,
    /run/systemd/private,
    /run/systemd/notify,
    /run/systemd/cgroups-agent,
    /run/systemd/shutdownd,
    /run/user/*/systemd/*,
    /run/dbus/*,
    /run/udev/*,
    /run/uuidd/*,
    /run/nscd/*,
    /run/avahi-daemon/*,
    /run/cups/*,
    /run/acpid.socket,
    /run/rpcbind.sock,
    /run/snapd*.socket,
    /run/pcscd/*,
    /run/polkit/*,
    /run/ssh-unix-local/*,
    /run/postgresql/*,
    /run/mysqld/*,
    /run/.heim_org.h5l.kcm-socket,
    /var/lib/sss/pipes/*,
    /var/spool/postfix/*,
    /tmp/.X11-unix/*,
    /tmp/.ICE-unix/*,
    /dev/log,
  ]

# The dynamic loader's default search path.
libraryFolders:
  [
    /usr/local/lib,
    /lib/x86_64-linux-gnu,
    /lib/aarch64-linux-gnu,
    /usr/lib/x86_64-linux-gnu,
    /usr/lib/aarch64-linux-gnu,
    /lib64,
    /usr/lib64,
    /lib,
    /usr/lib,
  ]

# File systems that share a folder from the host or from a server.
sharedFileSystems: [virtiofs, 9p, vboxsf, prl_fs, fakeowner, drvfs, nfs, nfs4, cifs, smb3, "fuse.*"]
