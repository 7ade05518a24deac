import { expect, it } from "vitest";
import { parseMountinfoLine } from "../../src/formats/mountinfo.ts";

it.each([
  [
    "optional fields",
    "1 0 8:1 / /a rw shared:1 master:2 - ext4 /dev/root ro",
    { at: "/a", type: "ext4", options: ["rw", "ro"] },
  ],
  ["an empty source", "1 0 0:5 / /a rw - tmpfs  rw", { source: "", options: ["rw", "rw"] }],
  ["escapes, in one pass", "1 0 0:5 / /a\\040b\\134040 rw - tmpfs x rw", { at: "/a b\\040" }],
])("mountinfo with %s", (_name, line, mount) => expect(parseMountinfoLine(line)).toMatchObject(mount));
