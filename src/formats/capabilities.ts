/** In bit order, from include/uapi/linux/capability.h. */
export const CAPABILITIES: readonly string[] = `CHOWN DAC_OVERRIDE DAC_READ_SEARCH FOWNER FSETID KILL SETGID SETUID
  SETPCAP LINUX_IMMUTABLE NET_BIND_SERVICE NET_BROADCAST NET_ADMIN NET_RAW IPC_LOCK IPC_OWNER
  SYS_MODULE SYS_RAWIO SYS_CHROOT SYS_PTRACE SYS_PACCT SYS_ADMIN SYS_BOOT SYS_NICE
  SYS_RESOURCE SYS_TIME SYS_TTY_CONFIG MKNOD LEASE AUDIT_WRITE AUDIT_CONTROL SETFCAP
  MAC_OVERRIDE MAC_ADMIN SYSLOG WAKE_ALARM BLOCK_SUSPEND AUDIT_READ PERFMON BPF CHECKPOINT_RESTORE`
  .split(/\s+/)
  .map((name) => `CAP_${name}`);

/** AUDIT_READ, from Linux 3.16. Later ones count as removed only if the kernel is known to have them. */
const LAST_BIT_IN_EVERY_KERNEL = 37;

export function isRecentCapability(name: string): boolean {
  return CAPABILITIES.indexOf(name) > LAST_BIT_IN_EVERY_KERNEL;
}

function nameOf(bit: number): string {
  return CAPABILITIES[bit] ?? `CAP_${bit}`;
}

/** The bits of a mask such as `00000000a80425fb`, lowest first. */
function bitsOf(mask: string | undefined): boolean[] | undefined {
  if (!mask || !/^[0-9a-f]{1,16}$/i.test(mask)) return undefined;
  return [...BigInt(`0x${mask}`).toString(2)].reverse().map((digit) => digit === "1");
}

export function heldCapabilities(mask: string | undefined): string[] | undefined {
  return bitsOf(mask)?.flatMap((isSet, bit) => (isSet ? nameOf(bit) : []));
}

export function missingCapabilities(mask: string | undefined, lastBit: number | undefined): string[] | undefined {
  const bits = bitsOf(mask);
  if (!bits) return undefined;
  const length = Math.min(63, lastBit ?? Math.max(LAST_BIT_IN_EVERY_KERNEL, bits.length - 1)) + 1;
  return Array.from({ length }, (_, bit) => (bits[bit] ? "" : nameOf(bit))).filter(Boolean);
}
