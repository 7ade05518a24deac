import { expect, it } from "vitest";
import { processFiles, socketTable } from "../../support/fake-box.ts";
import { boxWith } from "../../support/findings.ts";
import { told } from "../../support/fixtures.ts";

const toldOf = async (files, options) => told(await boxWith(files, options)());
const device = (mode) => ({ type: "disk", mode });

it("says which of Docker, KVM and a GPU the tenant may use", async () => {
  expect(await toldOf({})).toContain("You have no access to Docker, KVM or a GPU.");
  const files = {
    "/dev/kvm": device(0o666),
    "/dev/nvidia0": device(0o660),
    "/run/docker.sock": { type: "socket", mode: 0o666 },
  };
  expect(await toldOf(files)).toContain("Your permissions let you use Docker and KVM. You have no access to a GPU.");
  expect(await toldOf({}, { environment: { DOCKER_HOST: "tcp://a:2375" } })).toContain(
    "You have no access to KVM or a GPU.",
  );
});

it("tells of a browser, its debugging port and a shared screen", async () => {
  const post = await toldOf({
    ...processFiles(60, { args: "/usr/lib/chromium/chromium --type=zygote" }),
    ...processFiles(61, { args: "/usr/lib/chromium/chromium --no-sandbox --remote-debugging-port=9222" }),
    ...processFiles(62, { args: "/usr/bin/Xvnc :1" }),
    "/proc/net/tcp": socketTable(["00000000:170D", "0A"]),
  });
  expect(post).toMatch(
    /running \(Xvnc\).*VNC, on port 5901.*chromium is running, with its own sandbox turned off.*port is 9222/,
  );
});

it("says where the tenant's writes go, and how much room there is", async () => {
  const mounts = [
    "20 1 0:30 / / rw - overlay overlay rw",
    "21 20 0:5 / /proc rw - proc proc rw",
    "22 20 0:31 / /tmp rw - tmpfs tmpfs rw",
    "23 20 254:16 / /workspace rw - ext4 /dev/vdb rw",
    "24 20 0:32 / /mnt/files rw - fuse.rclone files: rw\n",
  ].join("\n");
  const post = await toldOf({
    "/proc/90/mountinfo": mounts,
    "/tmp/": { mode: 0o1777 },
    "/workspace/": { mode: 0o777 },
  });
  expect(post).toMatch(
    /in \/workspace goes to a disk.*\/home\/agent goes to an overlay.*\/tmp stays in memory.*\/mnt\/files leaves the box/,
  );
  expect(post).toContain("Of the 3.9M at /, 1000K is free.");
});
