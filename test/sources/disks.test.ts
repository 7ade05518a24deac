import { expect, it } from "vitest";
import { reportOnTree } from "../support/trees.ts";

it("leaves out the hidden path of a multipath disk, and mounts each disk of a bcachefs", () => {
  const disk = (name, dev, hidden) =>
    Object.entries({ dev, hidden, size: "2048", ro: "0" }).map(([file, text]) => [`sys/block/${name}/${file}`, text]);
  const { disks } = reportOnTree({
    ...Object.fromEntries(
      [disk("nvme0c0n1", "259:0", "1"), disk("nvme0n1", "259:1", "0"), disk("sda", "8:0", "0")].flat(),
    ),
    "proc/self/mountinfo": "20 1 259:1 / /data rw - bcachefs /dev/nvme0n1:/dev/sda rw\n",
  }).facts;
  expect(disks.map(({ name, mountPoints }) => `${name} ${mountPoints}`)).toEqual(["nvme0n1 /data", "sda /data"]);
});
