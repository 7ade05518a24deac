import fc from "fast-check";
import { newCapture } from "../../src/model/capture.ts";
import { formatRecord } from "../../src/model/records.ts";

export const ATTACKS = [
  "\x1b]0;title\x07\x1b[2J",
  "\x9b31m\r\b\0",
  "\u202egnp.exe",
  '<img src=x onerror="alert(1)"><script>alert(1)</script>',
  "]]><!-- &amp; -->",
  "[link](https://x.example) ![i](x) <https://x.example>",
  "| cell | *em* _em_ **b** ~~s~~ \\",
  "``` `` `",
  "# heading",
  "1. item",
  "- ---",
  '"]; click actor0 call alert(); end %% --> {{x}}',
  "全角文字".repeat(30),
  "\ud800",
];

export const hostileText = fc
  .array(fc.oneof(fc.constantFrom(...ATTACKS), fc.string({ unit: "binary", maxLength: 8 }), fc.string()), {
    minLength: 1,
    maxLength: 4,
  })
  .map((parts) => parts.join(""));

/** A box that puts the text wherever a box can. */
export function hostileCapture(text) {
  const value = `${text}x`;
  const sources = {
    hostname: [value],
    "kernel-release": [value],
    "os-release": [`PRETTY_NAME=${value}`],
    cmdline: [`TOKEN=<secret> ${value}`],
    dmi: [formatRecord({ sys_vendor: `QEMU ${value}` })],
    user: [formatRecord({ uid: 0, name: value })],
    mounts: [formatRecord({ at: `/${value}`, source: "/dev/vda", mode: "rw" })],
    disks: [formatRecord({ name: "vda", size: 2048, dm_name: value })],
    processes: [formatRecord({ pid: 1, ppid: 0, name: `x${value}`.replaceAll("/", ""), sockets: 1 })],
    sockets: [formatRecord({ proto: "unix", state: "listen", local: value, inode: 1 })],
    vault: [formatRecord({ path: "/memory", author: value })],
    tls: [
      formatRecord({ host: value, outcome: "handshake", trust: "added" }),
      formatRecord({ subject: value, issuer: value }),
    ],
  };
  return newCapture(
    "live",
    Object.fromEntries(Object.entries(sources).map(([id, lines]) => [id, { status: "ok", lines }])),
    { notes: [value] },
  );
}
