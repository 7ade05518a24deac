import { commaList } from "../../model/records.ts";
import { isSafeName, REDACTED } from "../../redact/values.ts";
import { ACCOUNT, GROUP } from "../../sources/reach.ts";
import { baseName } from "../../util/text.ts";
import type { Lines, ReadContext } from "../read-context.ts";

const MAX_TABLE_BYTES = 4 * 1024 * 1024;
const REFUSING_SHELLS = ["nologin", "false", "sync"];

function safeName(name: string): string {
  return isSafeName(name.replace(/\$$/, "")) ? name : REDACTED;
}

function passwordState(field: string): string | undefined {
  if (field === "") return "none";
  return /^(?:x$|[*!])/.test(field) ? undefined : "in-passwd";
}

/** `ada:x:1000:1000:Ada Lovelace:/home/ada:/bin/sh` */
function accountRecord([name = "", password = "", uid, gid, , , shell = ""]: string[]): string {
  const login = REFUSING_SHELLS.includes(baseName(shell.trim())) ? undefined : "yes";
  return ACCOUNT.format({ user: safeName(name), uid, gid, login, password: passwordState(password) });
}

/** `docker:x:999:ada,grace` */
function groupRecords([name = "", , id, members]: string[]): string[] {
  const group = { group: safeName(name), id };
  const memberships = commaList(members?.trim()).map((member) => ({ ...group, member: safeName(member) }));
  return [group, ...memberships].map((values) => GROUP.format(values));
}

export function readAccounts({ files }: ReadContext): Lines {
  const rowsOf = (path: string): string[][] =>
    (files.read(path, MAX_TABLE_BYTES).value?.split("\n") ?? [])
      .map((line) => line.split(":"))
      .filter(([name, , id]) => !name?.startsWith("#") && /^\d+$/.test(id ?? ""));
  return [...rowsOf("/etc/passwd").map(accountRecord), ...rowsOf("/etc/group").flatMap(groupRecords)];
}
