export interface SystemdTimes {
  /** firmware, loader, kernel, initrd and userspace, as far as systemd knows them. */
  phases: { name: string; seconds: number }[];
  totalSeconds?: number;
  target?: string;
  /** Missing when the target was never reached. */
  targetSeconds?: number;
  isStillBooting: boolean;
}

const UNIT_SECONDS: Record<string, number> = {
  y: 31_557_600,
  month: 2_629_800,
  w: 604_800,
  d: 86_400,
  h: 3600,
  min: 60,
  s: 1,
  ms: 1e-3,
  us: 1e-6,
};

/** A systemd time span such as `1min 2.345s`. */
export function parseSpan(text: string): number | undefined {
  if (text.trim() === "0") return 0;
  let total: number | undefined;
  for (const [, amount, unit = ""] of text.matchAll(/(\d{1,12}(?:\.\d{1,6})?)(month|min|ms|us|[ywdhs])\b/g)) {
    total = (total ?? 0) + Number(amount) * (UNIT_SECONDS[unit] ?? 0);
  }
  return total === undefined ? undefined : Number(total.toFixed(6));
}

/**
 * Startup finished in 265ms (kernel) + 992ms (userspace) = 1.258s
 * graphical.target reached after 977ms in userspace.
 */
export function parseSystemdAnalyze(lines: readonly string[]): SystemdTimes | undefined {
  const times: SystemdTimes = { phases: [], isStillBooting: false };
  for (const line of lines) {
    const target = /^(\S+) (?:reached after (.*)|was never reached)/.exec(line);
    if (line.startsWith("Bootup is not yet finished")) {
      times.isStillBooting = true;
    } else if (line.startsWith("Startup finished in ")) {
      const [sum = "", total = ""] = line.split("=");
      times.totalSeconds = parseSpan(total);
      times.phases = sum.split("+").flatMap((part) => {
        const [span = "", name] = part.split(/[()]/);
        const seconds = parseSpan(span.replace("Startup finished in", ""));
        return name && seconds !== undefined ? { name, seconds } : [];
      });
    } else if (target) {
      times.target = target[1];
      times.targetSeconds = parseSpan(target[2] ?? "");
    }
  }
  return times.phases.length || times.target || times.isStillBooting ? times : undefined;
}
