/**
 * What kind of name a record's field, or a source's plain line, can hold. src/privacy/ replaces names by their kind,
 * so a wrong kind either leaks a name or changes a fact. If in doubt, `text` is the safe choice.
 */
export type NameKind =
  /** No name at all: a number, a digest, or a word that the kernel or guestscope chose. It is never changed. */
  | "plain"
  /** Free text, such as a command or a line of its output. Paths, URLs, hosts, addresses and known names are found in it. */
  | "text"
  /** A vendor's wording, such as a firmware string or a version. Only the names that other fields hold are found in it. */
  | "label"
  /** `/home/ada/notes` */
  | "path"
  /** A path on a file system that is not the box's own, as the root of a bind mount is. */
  | "outer-path"
  /** `/system.slice/app.service` */
  | "cgroup"
  /** Names of files in one folder, joined by commas. */
  | "file-names"
  /** Short digests of the tenant's paths. A guess could be confirmed from them, so they are dropped. */
  | "name-digests"
  /** A program's short name, without its folder. */
  | "program"
  /** `@acme/agent` or `github.com/acme/agent` */
  | "package"
  /** The name of a skill, tool, server or model. The record's `path` says who chose it. */
  | "kit-name"
  /** A host name or an address, with or without a port. */
  | "host"
  /** Where a socket is bound, as /proc/net prints it: `0100007F:1F90`, a path, or an abstract `@name`. */
  | "socket"
  /** A network interface. */
  | "interface"
  /** An account's name. */
  | "user"
  /** `Ada Lovelace <...@example.com>` */
  | "person"
  /** A URL, a git remote or a mount's source: `s3://bucket/key`, `git@host:owner/name`, `//host/share`, `/dev/vda`. */
  | "location"
  /** A device-mapper volume: `vg-home`. */
  | "volume"
  /** A systemd unit, or another supervisor's entry. */
  | "unit"
  /** A certificate's subject or issuer. */
  | "certificate"
  /** Names of variables or settings, joined by commas. */
  | "variables"
  /** `NAME` or `NAME=value` */
  | "setting"
  /** A command line, or the kernel's boot line. */
  | "arguments"
  /** A line of /etc/hosts. */
  | "hosts-entry"
  /** A line of /proc/net/route. */
  | "route";
