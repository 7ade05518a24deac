# Files and commands. Their lines go into RAW, from which a function of the source makes its rows.
function is_kept(line) {
  return (!((ID " keep") in LIST) || listed(ID " keep", line)) && !((ID " drop") in LIST && listed(ID " drop", line))
}
function kept_row(line) { if (is_kept(line = tidy(line))) row(line) }
function plain_rows(   i) { for (i = 1; i <= RAWS; i++) kept_row(RAW[i]) }
function load_file(paths,   list, n, i) {
  RAWS = 0; n = split(reachable(paths, 0), list, " ")
  for (i = 1; i <= n; i++) if (take(list[i])) return IS_FOUND = 1
  return 0
}
function load_command(command, when,   n, i) {
  n = run("[ -e " when " ] && command -v " substr(command, 1, index(command " ", " ")) " && " \
    "{ " within(LIMIT["commandSeconds"]) command " 2>&1; echo \"$?\"; }")
  if (n < 2 || (EXIT_CODE = LINE[n] + 0) > 123) { saw(n < 2 ? "skipped" : "timeout", ""); return 0 }
  RAWS = 0
  for (i = 2; i < n; i++) RAW[++RAWS] = LINE[i]
  return IS_FOUND = 1
}
function end_command() { if (EXIT_CODE && !ROWS) saw("denied", "") }
