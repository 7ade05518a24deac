// The grammar is that of sudoers(5):
//   User_Alias OPS = ada, %wheel : DEV = bob
//   Defaults:OPS !authenticate
//   OPS, !eve  db = /bin/ls : ALL = (root) CWD=* NOPASSWD: /bin/id, /bin/cat /etc/motd

export interface SudoersText {
  path: string;
  text: string;
}

interface SudoRight {
  /** The file that holds the rule. */
  path: string;
  /** `ALL`, or a program, without its arguments. */
  command: string;
  needsPassword: boolean;
}

/** A user, host or command in a list. */
interface Member {
  name: string;
  isNegated: boolean;
}

interface Rule {
  path: string;
  users: Member[];
  command: Member;
  /** From a PASSWD or NOPASSWD tag. */
  needsPassword?: boolean;
}

interface Setting {
  /** The mark after `Defaults`: none, or `:` for users, `@` for hosts, `>` for target users and `!` for commands. */
  scope: string;
  members: Member[];
  parameter: Member;
  value?: string;
}

type Aliases = Map<string, Member[]>;

interface Sudoers {
  rules: Rule[];
  settings: Setting[];
  userAliases: Aliases;
  commandAliases: Aliases;
}

/** Blanks, continued lines and a comment. `#1000` is a uid, and not a comment. */
const SPACE = /(?:[ \t\r]|\\[ \t\r]*\n)*(?:#(?!-?\d).*)?/y;
const REST_OF_LINE = /(?:\\[ \t\r]*\n|.)*\n?/y;
const NAME = /"(?:\\.|[^"\\\n])*"|(?:%:|%|\+)?#?(?:\\\S|[^\s\\,:=()!#"])+/y;
const IPV6_NETWORK = /(?:[\da-f]{0,4}:){2,7}[\da-f.]*(?:\/[\da-f:.]+)?/iy;
const VALUE = /"(?:\\.|[^"\\\n])*"|(?:\\\S|[^\s\\,#])*/y;
const TARGET_USERS = /\((?:\\[ \t\r]*\n|[^)\n])*\)/y;
const OPTION = /(?:CWD|CHROOT|TIMEOUT|NOTBEFORE|NOTAFTER|ROLE|TYPE|APPARMOR_PROFILE|PRIVS|LIMITPRIVS)[ \t]*=/y;
const TAG = /(?:NO)?(?:PASSWD|EXEC|FOLLOW|LOG_INPUT|LOG_OUTPUT|MAIL|INTERCEPT|SETENV)[ \t]*:/y;
const DIGEST = /sha(?:224|256|384|512)[ \t]*:[ \t]*[\w+/=]+/y;
/** A regular expression may hold the commas and colons that end any other word. */
const PROGRAM = /\^(?:\\.|[^\\$#\n])*\$|(?:\\\S|[^\s\\,:=#])+/y;
const ARGUMENT = /\^(?:\\.|[^\\$#\n])*\$|(?:\\\S|[^\s\\,:#])+/y;

class Scanner {
  private at = 0;

  constructor(private readonly text: string) {}

  get isDone(): boolean {
    return this.at >= this.text.length;
  }

  /** The next token, if the sticky pattern matches it. */
  take(pattern: RegExp): string | undefined {
    this.match(SPACE);
    return this.match(pattern);
  }

  skipLine(): void {
    // A dot matches no U+2028, at which this would stay for ever.
    if (!this.take(REST_OF_LINE)) this.at++;
  }

  private match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const token = pattern.exec(this.text)?.[0];
    this.at += token?.length ?? 0;
    return token;
  }
}

function unquote(word = ""): string {
  return word
    .replace(/^"(.*)"$/, "$1")
    .replace(/\\x([\da-f]{2})|\\(.)/gi, (_, hex, char) => char ?? String.fromCharCode(Number.parseInt(hex, 16)));
}

function readMember(scanner: Scanner, readName: () => string | undefined): Member {
  let isNegated = false;
  while (scanner.take(/!/y)) isNegated = !isNegated;
  return { name: readName() ?? "", isNegated };
}

function readUser(scanner: Scanner): Member {
  return readMember(scanner, () => unquote(scanner.take(NAME)));
}

function readHost(scanner: Scanner): Member {
  return readMember(scanner, () => scanner.take(IPV6_NETWORK) ?? scanner.take(NAME));
}

function readProgram(scanner: Scanner): Member {
  while (scanner.take(DIGEST)) scanner.take(/,/y);
  return readMember(scanner, () => scanner.take(PROGRAM));
}

function readCommand(scanner: Scanner): Member {
  const program = readProgram(scanner);
  while (scanner.take(ARGUMENT));
  return program;
}

function readList<Item>(scanner: Scanner, readItem: (scanner: Scanner) => Item, separator = /,/y): Item[] {
  const items = [readItem(scanner)];
  while (scanner.take(separator)) items.push(readItem(scanner));
  return items;
}

function readAliases(scanner: Scanner, readItem: (scanner: Scanner) => Member, aliases: Aliases): void {
  do {
    const name = scanner.take(/\w+/y);
    if (name && scanner.take(/=/y)) aliases.set(name, readList(scanner, readItem));
  } while (scanner.take(/:/y));
}

function readSettings(scanner: Scanner, scope: string): Setting[] {
  const readItem = { ":": readUser, ">": readUser, "@": readHost, "!": readProgram }[scope];
  const members = readItem ? readList(scanner, readItem) : [];
  return readList(scanner, () => ({
    scope,
    members,
    parameter: readMember(scanner, () => scanner.take(/\w+/y)),
    value: scanner.take(/[+-]?=/y) && unquote(scanner.take(VALUE)),
  }));
}

/** The rules for one list of hosts. The hosts are dropped, since a box may have another name at its next boot. */
function readHostRules(scanner: Scanner, path: string, users: Member[]): Rule[] {
  readList(scanner, readHost);
  if (!scanner.take(/=/y)) return [];
  // A tag also applies to the commands after it.
  let needsPassword: boolean | undefined;
  return readList(scanner, () => {
    scanner.take(TARGET_USERS);
    while (scanner.take(OPTION)) scanner.take(VALUE);
    for (let tag = scanner.take(TAG); tag; tag = scanner.take(TAG))
      if (tag.includes("PASSWD")) needsPassword = !tag.startsWith("NO");
    return { path, users, needsPassword, command: readCommand(scanner) };
  });
}

function readEntry(scanner: Scanner, path: string, sudoers: Sudoers): void {
  const keyword = scanner.take(/Defaults(?:[:@>!]|(?=\s))|(?:User|Runas|Host|Cmn?d)_Alias\b/y);
  if (keyword === undefined) {
    const users = readList(scanner, readUser);
    sudoers.rules.push(...readList(scanner, () => readHostRules(scanner, path, users), /:/y).flat());
  } else if (keyword.startsWith("Defaults"))
    sudoers.settings.push(...readSettings(scanner, keyword.slice("Defaults".length)));
  else if (keyword.startsWith("User")) readAliases(scanner, readUser, sudoers.userAliases);
  else if (keyword.startsWith("Cm")) readAliases(scanner, readCommand, sudoers.commandAliases);
}

function parseSudoers(texts: readonly SudoersText[]): Sudoers {
  const sudoers: Sudoers = { rules: [], settings: [], userAliases: new Map(), commandAliases: new Map() };
  for (const { path, text } of texts)
    for (const scanner = new Scanner(text); !scanner.isDone; scanner.skipLine()) readEntry(scanner, path, sudoers);
  return sudoers;
}

/** Replaces each alias with its members. Only its last mention can decide a match, so the earlier ones are dropped. */
function expand(members: readonly Member[], aliases: Aliases): Member[] {
  const seen = new Set<string>();
  const expanded: Member[] = [];
  const pending = [...members];
  for (let member = pending.pop(); member; member = pending.pop()) {
    const { name, isNegated } = member;
    const inside = aliases.get(name);
    if (!inside) expanded.push(member);
    else if (!seen.has(name))
      for (const each of inside) pending.push({ name: each.name, isNegated: each.isNegated !== isNegated });
    seen.add(name);
  }
  return expanded.reverse();
}

/** The last member that matches decides. */
function includes(members: readonly Member[], isMatch: (name: string) => boolean): boolean {
  return members.findLast(({ name }) => name === "ALL" || isMatch(name))?.isNegated === false;
}

function allowedNames(members: readonly Member[]): string[] {
  return members.flatMap(({ name, isNegated }) => (name && !isNegated ? name : []));
}

/** What the texts, in the order that sudo reads them, allow to a user with these names: `ada`, `#1000` or `%wheel`. */
export function sudoRights(texts: readonly SudoersText[], names: readonly string[]): SudoRight[] {
  const { rules, settings, userAliases, commandAliases } = parseSudoers(texts);
  const isOurName = (name: string): boolean => names.some((ours) => ours.toLowerCase() === name.toLowerCase());
  const includesUs = (users: Member[]): boolean => includes(expand(users, userAliases), isOurName);
  const commandsIn = (members: Member[]): string[] => allowedNames(expand(members, commandAliases));
  // The host and the target user are not known, so a setting for some of them counts only if it turns something off.
  const applying = settings.filter(({ scope, members, parameter }) =>
    scope === ":"
      ? includesUs(members)
      : ["", "!"].includes(scope) || parameter.isNegated || parameter.name === "exempt_group",
  );
  const settingsOf = (name: string): Setting[] => applying.filter(({ parameter }) => parameter.name === name);
  const exemptGroup = settingsOf("exempt_group").at(-1)?.value;
  const isExempt = exemptGroup !== undefined && isOurName(`%${exemptGroup}`);
  const general = settingsOf("authenticate").findLast(({ scope }) => scope !== "!");
  const byCommand = settingsOf("authenticate").filter(({ scope }) => scope === "!");
  const authenticates = (command: string): boolean => {
    const own = byCommand.findLast(({ members }) =>
      includes(expand(members, commandAliases), (name) => name === command),
    );
    return !(own ?? general)?.parameter.isNegated;
  };

  return rules
    .filter(({ users }) => includesUs(users))
    .flatMap(({ path, command: member, needsPassword: tagged }) => {
      const rightTo = (command: string): SudoRight => ({
        path,
        command,
        needsPassword: !isExempt && (tagged ?? authenticates(command)),
      });
      const rights = commandsIn([member]).map(rightTo);
      if (!rights.some(({ command, needsPassword }) => command === "ALL" && needsPassword)) return rights;
      // ALL includes the commands for which a setting waives the password.
      const singled = byCommand.flatMap(({ members }) => commandsIn(members)).map(rightTo);
      return [...rights, ...singled.filter(({ needsPassword }) => !needsPassword)];
    });
}

/** Cuts a text at lines such as `@includedir /etc/sudoers.d`. `include` is the glob pattern that follows a piece. */
export function splitAtIncludes(text: string): { text: string; include?: string }[] {
  const parts = text.split(/^[ \t]*[@#]include(dir)?[ \t]+("[^"\n]+"|(?:\\.|\S)+).*/m);
  const pieces = [];
  for (let i = 0; i < parts.length; i += 3) {
    const [piece = "", isFolder, path] = parts.slice(i, i + 3);
    pieces.push({ text: piece, include: path && unquote(path) + (isFolder ? "/*" : "") });
  }
  return pieces;
}
