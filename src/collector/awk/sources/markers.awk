function read_markers(paths,   n, i) {
  n = look("for f in " reachable(paths, 0) "; do there \"$f\" && echo \"$f\"; done")
  for (i = 1; i <= n; i++) row(LINE[i])
  IS_FOUND = 1
}
