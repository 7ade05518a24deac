function read_groups(table,   i, columns, ours) {
  if (!run("id -G")) return saw("skipped", "")
  ours = " " LINE[1] " "; load_file(table); IS_FOUND = 1
  for (i = 1; i <= RAWS; i++) {
    if (split(RAW[i], columns, ":") < 3 || !index(ours, " " columns[3] " ")) continue
    if (listed("privilegedGroups", columns[1])) row(columns[1])
  }
}
