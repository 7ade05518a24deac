function read_set_id(folders,   list, n, i) {
  n = split(ENVIRON["PATH"], list, ":")
  for (i = 1; i <= n; i++) if (plain_path(list[i])) folders = folders " " list[i]
  n = run("s=; for d in " reachable(folders, 0) "; do cd -P \"$d\" || continue; " \
    "case \"$s \" in *\" $PWD \"*) continue;; esac; s=\"$s $PWD\"; for f in *; do " \
    "if [ -u \"$f\" ] || [ -g \"$f\" ]; then [ ! -f \"$f\" ] || readlink -f \"$f\"; fi; done; done")
  read_found_stats(n)
}
