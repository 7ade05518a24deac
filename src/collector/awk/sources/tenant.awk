function user_row(uid,   i, columns, name) {
  for (i = RAWS; i > 0; i--) if (split(RAW[i], columns, ":") > 2 && columns[3] "" == uid "") name = columns[1]
  row(field("uid", uid) field("name", name))
}
function read_user(passwd,   uid) {
  run("id -u || echo"); uid = LINE[1]
  if (uid == "") return saw("skipped", "")
  load_file(passwd); user_row(uid)
}
