const GETCAP_LINE = /^(?<path>\/.*?) (?:= )?(?<capabilities>cap_[a-z_,]+)?[=+][eip]+/;

/** `/usr/bin/ping cap_net_raw=ep`, or from an older getcap: `/usr/bin/ping = cap_net_raw+ep` */
export function parseGetcapLine(line: string): { path: string; capabilities: string } | undefined {
  const { path, capabilities = "all" } = GETCAP_LINE.exec(line)?.groups ?? {};
  if (!path) return undefined;
  // Capabilities with different flags come in several clauses: cap_net_raw=ep cap_chown+i
  const named = line.slice(path.length).match(/cap_[a-z_]+/g) ?? [];
  return { path, capabilities: capabilities === "all" ? capabilities : named.join(",") };
}
