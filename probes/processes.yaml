# Standard programs, by name. A program that is on none of these lists is classed as custom.
inits:
  [
    systemd,
    init,
    openrc-init,
    runit,
    runsvdir,
    runsv,
    s6-svscan,
    s6-supervise,
    supervisord,
    tini,
    tini-static,
    dumb-init,
    docker-init,
    podman-init,
    catatonit,
    pause,
    init.krun,
    (sd-stubinit),
  ]
shells: [sh, bash, dash, ash, zsh, fish, ksh, busybox]
utilities:
  [sleep, tail, cat, env, sudo, doas, su, runuser, setpriv, setsid, timeout, time, nohup, strace, script, ps, awk]
# Daemons and tools that distributions ship. Network servers are left out on purpose: nothing here listens on a port.
services:
  [
    "systemd-*",
    (sd-pam),
    (udev-worker),
    udevd,
    bpfilter_umh,
    "*dbus-daemon",
    "dbus-broker*",
    dbus-launch,
    cron,
    crond,
    atd,
    rsyslogd,
    syslogd,
    klogd,
    auditd,
    acpid,
    irqbalance,
    multipathd,
    polkitd,
    chronyd,
    "unattended-upgr*",
    "networkd-dispat*",
    "s6-*",
    svlogd,
    ssh,
    ssh-agent,
    gpg-agent,
    Xvfb,
    Xorg,
    "xfce4-*",
    xfwm4,
    xfdesktop,
    xfconfd,
    xfsettingsd,
    "at-spi*",
  ]
logins: [sshd, sshd-session, dropbear, login, agetty, getty, "tmux*", screen, SCREEN, "gdm*", lightdm, "sddm*"]
jailLaunchers: [bwrap, nsjail, ns-init, firejail, minijail0, apply-seccomp, "codex-linux-san*"]

# For these, the script is searched in place of the executable. Imports are followed only for Python and JavaScript.
interpreters:
  [
    node,
    nodejs,
    bun,
    deno,
    python,
    "python[0-9]*",
    "pypy*",
    ruby,
    "ruby[0-9]*",
    perl,
    php,
    "php[0-9]*",
    java,
    dotnet,
    beam.smp,
  ]
# They start guestscope, so they are never the harness.
packageRunners: ["guestscope*", npm, npx, npm-cli.js, npx-cli.js, pnpm, pnpm.cjs, pnpx, yarn, yarn.js, bunx]

desktops:
  xfce4-session: XFCE
  gnome-shell: GNOME
  plasmashell: KDE Plasma
  openbox: Openbox
  fluxbox: Fluxbox
  Xvfb: Xvfb
  Xvnc: Xvnc
  Xtigervnc: Xvnc
  Xorg: Xorg
