/** A mount as the kernel or a tool printed it, before redaction. A tool may leave most of it out. */
export interface RawMount {
  at: string;
  id?: string;
  parent?: string;
  device?: string;
  root?: string;
  type?: string;
  source?: string;
  options?: string[];
}

/** The kernel writes a space in a path as `\040`. */
export function unescapeOctal(text: string): string {
  if (!text.includes("\\")) return text;
  return text.replace(/\\([0-3][0-7]{2})/g, (_all, digits: string) => String.fromCharCode(Number.parseInt(digits, 8)));
}

/** /proc/PID/mountinfo: `23 1 254:0 / / rw,relatime shared:1 - ext4 /dev/vda rw`. See proc_pid_mountinfo(5). */
export function parseMountinfoLine(line: string): RawMount | undefined {
  // Split at single spaces, because the source can be empty.
  const fields = line.split(" ");
  const dash = fields.indexOf("-", 6);
  const [id, parent, device = "", root = "", at = "", mountOptions = ""] = fields;
  if (dash < 0 || !/^\d+:\d+$/.test(device) || !at.startsWith("/")) return undefined;
  const [type, source = "", superOptions = ""] = fields.slice(dash + 1);
  const options = `${mountOptions},${superOptions}`;
  return {
    id,
    parent,
    device,
    root: unescapeOctal(root),
    at: unescapeOctal(at),
    type,
    source: unescapeOctal(source),
    options: options.includes("\\") ? options.split(",").map(unescapeOctal) : options.split(","),
  };
}
