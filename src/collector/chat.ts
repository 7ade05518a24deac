/** Nothing here prints a variable's value, an argument, a mount's source or an unlisted word of the boot line. */
const COMMANDS = String.raw`uname -srv
hostname
id
grep -oE '\b(virtio_mmio.device=[0-9K@xa-f:]+|(rd)?init=/[a-z_./-]+|(pci|reboot|panic)=[-a-z0-9]{1,6}|noacpi|i8042.direct=1|no-kvmapf|agent.log_vport=[0-9]+)' /proc/cmdline | xargs
grep -c -w hypervisor /proc/cpuinfo
grep -m1 'model name' /proc/cpuinfo
cat /sys/class/dmi/id/sys_vendor /sys/class/dmi/id/product_name
head -c 16 /sys/firmware/acpi/tables/FACP | tail -c 6; echo
grep -s . /sys/bus/acpi/devices/*/path | grep -vE 'device:|LNX|PNP0C0F'
grep -s . /sys/bus/virtio/devices/*/vendor /sys/bus/virtio/devices/*/device
cut -c-42 /sys/bus/pci/devices/*/modalias | sort -u
ls /proc/device-tree
readlink /proc/self/ns/pid
cat /proc/self/cgroup
cat /run/systemd/container
cat /run/host/container-manager
env | grep -x 'container=[a-z-]*'
cut -d' ' -f1-5 /proc/self/mountinfo | grep -E ' /(etc/host.*|proc/[a-z_]*|sys/firmware|run/.containerenv|run/host/incoming|opt/[^/]*)$'
ls -d /.[a-z]* /__modal /opt/* /opt/.[a-z]* /mnt/* /run/.containerenv 2>/dev/null
cat /proc/1/comm
ps -eo pid,ppid,comm | awk '$2!=2 {print $1,$2,$3}' | head -40
awk 'BEGIN {for (name in ENVIRON) print name}' | grep -xE '[A-Z0-9_]+|[a-z]+_proxy' | xargs`;

/** A short script that prints a transcript. It is for a chat, where an agent must retype it and the output is kept. */
export const CHAT_SCRIPT = `# Run this with sh, and reply with all that it prints. It only reads, and prints no secret.
while read -r line; do printf '$ %s\\n' "$line"; sh -c "$line" 2>&1 </dev/null; done <<'END'
${COMMANDS}
END
`;
