import { RecordType } from "../model/records.ts";
import type { SourceModules } from "./shared/module.ts";

// The records that --reach stores, apart from the files. Each source is sorted, so that two captures can be diffed.

/** `at=/workspace type=tmpfs flags=nosuid,nodev size=134217728 shows=new` */
export const REACH_MOUNT = new RecordType("reach-mounts", {
  at: "path",
  type: "label",
  /** The folder of its file system that is mounted, if that is not the top. */
  root: "outer-path",
  /** Only those that restrict. */
  flags: "plain",
  size: "plain",
  /** `same` if it is a path bound on itself, `new` for a fresh file system in memory or /dev/null, or else `other`. */
  shows: "plain",
});

/** `name=kernel.kptr_restrict value=2` */
export const KERNEL_SETTING = new RecordType("reach-settings", { name: "variables", value: "text", writable: "plain" });

/** `user=debug uid=0 gid=0 login=yes password=none` */
export const ACCOUNT = new RecordType("reach-accounts", {
  user: "user",
  uid: "plain",
  gid: "plain",
  login: "plain",
  /** `none` or `in-passwd`. It is left out where the password is locked or in /etc/shadow. */
  password: "plain",
});
/** `group=docker id=999`, and the same with `member=agent` for each member. */
export const GROUP = new RecordType("reach-accounts", { group: "user", id: "plain", member: "user" });

/** `family=tcp port=8080 scope=loopback uid=0` or `family=unix name=@agent` */
export const LISTENER = new RecordType("reach-listeners", {
  family: "plain",
  port: "plain",
  name: "socket",
  scope: "plain",
  uid: "plain",
  /** `yes` if it is the tenant's own work, and not its harness's or another service's. */
  own: "plain",
});

/** `program=sandboxd unit=sandboxd.service uid=0 flags=-t` */
export const SERVICE = new RecordType("reach-processes", {
  program: "program",
  unit: "unit",
  uid: "plain",
  caps: "plain",
  flags: "variables",
});

/** `kind=capability name=CAP_NET_RAW value=bounding`, or of the kind `group`, `limit` or `namespace`. */
export const CONFINEMENT = new RecordType("reach-confinement", { kind: "plain", name: "plain", value: "plain" });

/** `inherited=/etc/agent/token openFor=read`: a descriptor that gives the tenant more than the path would. */
export const DESCRIPTOR = new RecordType("reach-confinement", { inherited: "path", openFor: "plain" });

/** `to=0.0.0.0/0 via=10.0.2.1 dev=eth0`, or with `rejects=yes` for a route that blocks. The main table is not named. */
export const ROUTE = new RecordType("reach-routes", {
  to: "text",
  via: "host",
  dev: "interface",
  table: "plain",
  rejects: "plain",
});

export default {
  "reach-mounts": { records: [REACH_MOUNT] },
  "reach-settings": { records: [KERNEL_SETTING] },
  "reach-accounts": { records: [ACCOUNT, GROUP] },
  "reach-listeners": { records: [LISTENER] },
  "reach-processes": { records: [SERVICE] },
  "reach-confinement": { records: [CONFINEMENT, DESCRIPTOR] },
  "reach-routes": { records: [ROUTE] },
} satisfies SourceModules;
