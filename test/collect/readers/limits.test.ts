import { describe, expect, it } from "vitest";
import { reportAsUser } from "../../support/trees.ts";

describe("in a tree", () => {
  it("the tightest control group above us sets each limit", () => {
    const { limits } = reportAsUser({
      "proc/self/cgroup": "0::/pod/box\n",
      "sys/fs/cgroup/pod/memory.max": "1000\n",
      "sys/fs/cgroup/pod/box/memory.max": "2000\n",
      "sys/fs/cgroup/pod/box/cpu.max": "50000 100000\n",
      "sys/fs/cgroup/pod/box/pids.max": "max\n",
    }).facts.access;
    expect(limits).toEqual({ memoryBytes: 1000, cpus: 0.5, allowedCpus: 3 });
  });

  it("and so does a version 1 group, whose largest number means none", () => {
    const { limits } = reportAsUser({
      "proc/self/cgroup": "4:cpu,cpuacct:/docker/x\n3:memory:/docker/x\n2:pids:/docker/x\n",
      "sys/fs/cgroup/memory/memory.limit_in_bytes": "9223372036854771712\n",
      "sys/fs/cgroup/cpu/cpu.cfs_quota_us": "200000\n",
      "sys/fs/cgroup/cpu/cpu.cfs_period_us": "100000\n",
      "sys/fs/cgroup/pids/pids.max": "64\n",
    }).facts.access;
    expect(limits).toEqual({ cpus: 2, processes: 64, allowedCpus: 3 });
  });
});
