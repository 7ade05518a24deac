# The owner, mode and age of each path that exists.
function read_stats(paths,   n, i, j, words, seen) {
  n = look("for f in " in_homes(paths) "; do there \"$f\" || continue; r=no w=no; [ -r \"$f\" ] && r=yes; " \
    "[ -w \"$f\" ] && w=yes; [ -f \"$f\" ] && w=\"$w file\"; " \
    (MAY_BE_LANDLOCK ? "[ $r = no ] || { r=-; [ ! -f \"$f\" ] || { true <\"$f\" && r=yes || r=no; }; }; " : "") \
    "stat -L -c \"$f %d:%i %u %a %Y $r $w\" \"$f\" || echo \"$f $f\"; done")
  for (i = 1; i <= n; i++) {
    for (j = split(LINE[i], words, " ") + 1; j <= 8; j++) words[j] = ""
    if (seen[words[2]]++) continue
    row(field("path", safe_path(words[1])) field("uid", words[3]) field("mode", words[4]) field("modified", words[5]) \
      field("readable", words[6] == "-" ? "" : words[6]) \
      field("writable", words[8] == "file" || MAY_BE_LANDLOCK ? writable(words[1], words[7]) : words[7]))
  }
  IS_FOUND = 1
}
# The same for the paths in the first lines of LINE.
function read_found_stats(n,   i, found) {
  for (i = 1; i <= n; i++) if (plain_path(LINE[i])) found = found " " LINE[i]; else saw("skipped", LINE[i])
  read_stats(found "")
}
