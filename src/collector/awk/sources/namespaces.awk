function cgroup_rows(   i, path, seen) {
  for (i = 1; i <= RAWS; i++) {
    path = RAW[i]
    if (sub(/^[^:]*:[^:]*:/, "", path) && !seen[path = safe_path(path)]++) row(path)
  }
}
# ls shows a link that may not be read without its target.
function read_links(paths,   n, i) {
  n = run("exec ls -lnd" reachable(paths, 0))
  for (i = 1; i <= n; i++) {
    if (sub(/.* -> /, "", LINE[i])) row(LINE[i])
    else saw("denied", "")
  }
}
