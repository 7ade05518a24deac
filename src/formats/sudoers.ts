interface SudoRight {
  /** `ALL`, or a program, without its arguments. */
  command: string;
  needsPassword: boolean;
}

/** The logical lines, without comments or optional spaces. `#1000` is a uid and not a comment. */
function entriesIn(text: string): string[] {
  return text
    .replaceAll("\\\n", " ")
    .split("\n")
    .map((line) =>
      line
        .replace(/#(?!\d).*/, "")
        .replace(/\s+/g, " ")
        .replaceAll(/ ?([,=]) ?/g, "$1")
        .trim(),
    );
}

/** Adds each alias that includes the user, as in `User_Alias OPS=ada,bob`. A name is `ada`, `#1000` or `%wheel`. */
export function withAliases(names: readonly string[], text: string): string[] {
  const all = new Set(["ALL", ...names]);
  const aliases = entriesIn(text).map((entry) => /^User_Alias (\w+)=(\S+)/.exec(entry) ?? []);
  for (const name of all) {
    for (const [, alias, members] of aliases) if (alias && members?.split(",").includes(name)) all.add(alias);
  }
  return [...all];
}

/** The commands that rules such as `%wheel ALL=(ALL) NOPASSWD: /bin/ls, /bin/cat` allow to a user with these names. */
export function sudoRights(text: string, names: readonly string[]): SudoRight[] {
  return entriesIn(text).flatMap((entry) => {
    const [, who = "", allowed = ""] = /^(?!Defaults|\w+_Alias)(\S+) [^ =]+=(?:\([^)]*\) ?)?(.*)/.exec(entry) ?? [];
    const users = who.split(",");
    if (!names.some((name) => users.includes(name)) || names.some((name) => users.includes(`!${name}`))) return [];
    const items = allowed.replace(/\([^)]*\) ?/g, "").split(/(?<!\\),/);
    // A tag such as NOPASSWD also applies to the commands after it.
    let needsPassword = true;
    return items.flatMap((item) => {
      const [, tags = "", command = ""] = /^((?:[A-Z_]+ ?: ?)*)(\S*)/.exec(item) ?? [];
      if (tags.includes("PASSWD")) needsPassword = !tags.includes("NOPASSWD");
      return command && !command.startsWith("!") ? { command, needsPassword } : [];
    });
  });
}

/** The files that lines such as `@includedir /etc/sudoers.d` include, as glob patterns. */
export function includedBy(text: string): string[] {
  return Array.from(text.matchAll(/^[@#]include(dir)? +"?([^\s"]+)/gm), ([, isFolder, path = ""]) =>
    isFolder ? `${path}/*` : path,
  );
}
