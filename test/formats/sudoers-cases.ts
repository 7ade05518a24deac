/**
 * A sudoers file, and what it allows to ada (uid 1000, in the group staff, gid 50) on the host `box`. A command that
 * needs a password ends in `?`. The cases are model-written, and sudo 1.9.13 agreed with each in a guest.
 */
export const SUDOERS_CASES = [
  ["ada ALL=(ALL) NOPASSWD: ALL", "ALL"],
  ["%staff ALL = (root) /bin/id -u, \\\n /bin/ls", "/bin/id? /bin/ls?"],
  [
    "ada ALL=(ALL) /bin/id, NOPASSWD: /bin/ls, (bob, root) /bin/cat, !/bin/df, PASSWD:/bin/du",
    "/bin/id? /bin/ls /bin/cat /bin/du?",
  ],
  ["User_Alias OPS = bob, %staff\nOPS ALL=(ALL:ALL) ALL # all of it", "ALL?"],
  ["#1000 ALL=ALL", "ALL?"],
  ["%#50 ALL=NOPASSWD:ALL", "ALL"],
  ["root ALL=(ALL:ALL) ALL\n%sudo ALL=(ALL) ALL\n# ada ALL=ALL\nDefaults:ada env_keep=X\nALL,!ada ALL=ALL", ""],

  // Who.
  ['"ada" ALL=(ALL) NOPASSWD: ALL', "ALL"],
  ['"%staff" ALL=NOPASSWD: ALL', "ALL"],
  ["\\x61da ALL=NOPASSWD: ALL", "ALL"],
  ["Ada ALL=NOPASSWD: ALL", "ALL"],
  ["!ada, ALL ALL=NOPASSWD: ALL", "ALL"],
  ["!!ada ALL=NOPASSWD: ALL", "ALL"],
  ["bob ,\tada\tALL = NOPASSWD : ALL", "ALL"],
  ["User_Alias OPS = bob : DEV = ada\nDEV ALL=NOPASSWD: ALL\nOPS ALL=/bin/ls", "ALL"],
  ["User_Alias OPS = ALL, !ada\nOPS ALL=NOPASSWD: ALL", ""],
  ["User_Alias OPS = ada\nALL, !OPS ALL=NOPASSWD: ALL", ""],
  ["User_Alias OPS = ALL, !ada\n!OPS ALL=NOPASSWD: ALL", "ALL"],
  ["A ALL=NOPASSWD: /bin/ls\nUser_Alias A = B\nUser_Alias B = %staff", "/bin/ls"],
  ["User_Alias A = B\nUser_Alias B = A\nA ALL=NOPASSWD: ALL", ""],
  ["adam, +admins ALL=NOPASSWD: ALL", ""],
  ["# a comment that ends in a backslash \\\nada ALL=NOPASSWD: ALL", "ALL"],

  // Where.
  ["ada box=/bin/ls : ALL=(ALL) NOPASSWD: ALL", "/bin/ls? ALL"],
  ["ada ALL=NOPASSWD: /bin/ls : box=/bin/id", "/bin/ls /bin/id?"],
  ["ada 2001:db8::/32, 192.0.2.0/24, box = NOPASSWD: ALL", "ALL"],

  // What.
  ["ada ALL=(ALL) CWD=* NOPASSWD: ALL", "ALL"],
  ["ada ALL=(ALL) TIMEOUT=1h NOTBEFORE=20200101000000Z CWD=/tmp NOPASSWD:SETENV: /bin/ls", "/bin/ls"],
  ["ada ALL=(ALL : ALL) SETENV: NOPASSWD: LOG_INPUT: /bin/ls, NOEXEC: /bin/id", "/bin/ls /bin/id"],
  ["ada ALL=(#0) NOPASSWD: /bin/ls", "/bin/ls"],
  ["ada ALL=NOPASSWD: /bin/ls a\\,b c\\:d, /bin/id", "/bin/ls /bin/id"],
  ["ada ALL=NOPASSWD: /bin/ls ^-(a|l){1,2}$, /bin/id", "/bin/ls /bin/id"],
  ["ada ALL=NOPASSWD: /bin/ls --color=never (x), PASSWD: /bin/id", "/bin/ls /bin/id?"],
  ["ada ALL=NOPASSWD: ^/bin/(ls|id){1,2}$", "^/bin/(ls|id){1,2}$"],
  [`ada ALL=NOPASSWD: sha224:${"0".repeat(56)}, sha256:${"0".repeat(64)} /bin/sum, /bin/ls`, "/bin/sum /bin/ls"],
  ["Cmnd_Alias LOOK = /bin/ls, /bin/cat : ANY = ALL\nada ALL=ANY, NOPASSWD: LOOK", "ALL? /bin/ls /bin/cat"],
  ["Cmd_Alias SOME = /bin/ls, !/bin/id\nada ALL=NOPASSWD: SOME", "/bin/ls"],
  ["Cmnd_Alias SHELLS = /bin/sh\nada ALL=NOPASSWD: /bin/ls, !SHELLS", "/bin/ls"],
  ["Cmnd_Alias LOOK = /bin/ls\nada ALL=LOOK : box=NOPASSWD: /bin/id", "/bin/ls? /bin/id"],

  // Defaults.
  ["Defaults:ada !authenticate\nada ALL=(ALL) ALL", "ALL"],
  ["ada ALL=(ALL) ALL\nDefaults env_reset, !authenticate", "ALL"],
  ["Defaults:bob, %staff !lecture,!authenticate\nada ALL=ALL", "ALL"],
  ["Defaults:bob !authenticate\nada ALL=ALL", "ALL?"],
  ["Defaults !authenticate\nDefaults:ada authenticate\nada ALL=ALL", "ALL?"],
  ["Defaults !authenticate\nada ALL=/bin/id, PASSWD: /bin/ls", "/bin/id /bin/ls?"],
  ["Defaults@box !authenticate\nada ALL=ALL", "ALL"],
  ["Defaults !authenticate\nDefaults@other authenticate\nada ALL=ALL", "ALL"],
  ["Defaults>root !authenticate\nada ALL=(ALL) ALL", "ALL"],
  ["Defaults!/bin/ls !authenticate\nada ALL=/bin/ls, /bin/id", "/bin/ls /bin/id?"],
  ["Defaults!/bin/ls !authenticate\nada ALL=ALL", "ALL? /bin/ls"],
  ["Defaults exempt_group=staff\nada ALL=PASSWD: ALL", "ALL"],
  ['Defaults passprompt="a, !authenticate # b"\nada ALL=ALL', "ALL?"],
  ['Defaults env_keep += "A B", !authenticate\nada ALL=ALL', "ALL"],
];
