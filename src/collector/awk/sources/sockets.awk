# Compact output keeps, beside the TCP listeners, only the sockets that a described process holds.
function socket_row(line, state,   words) {
  split(line, words, " ")
  if (words[4] == "00010000" && words[8] != "") {
    if (state != "listen") return
    if (COMPACT && !(words[7] in HELD)) IS_UNIX_TRIMMED = 1
    else row("proto=unix state=listen" field("local", safe_path(words[8])) " inode=" words[7])
  } else if (!index(words[2], ":")) {
    return
  } else if (state == "listen" && words[4] "" == "0A") {
    row("proto=tcp state=listen local=" words[2] " uid=" words[8] " inode=" words[10])
  } else if (state == "connected" && words[4] "" == "01" && (!COMPACT || words[10] in HELD)) {
    row("proto=tcp state=connected uid=" words[8] " inode=" words[10])
  }
}
function socket_rows(   i) {
  for (i = 1; i <= RAWS && ROWS <= LIMIT["sockets"]; i++) socket_row(RAW[i], "listen")
  for (i = 1; i <= RAWS && ROWS <= LIMIT["sockets"]; i++) socket_row(RAW[i], "connected")
  if (ROWS > LIMIT["sockets"]) { ROWS = LIMIT["sockets"]; saw("truncated", "") }
}
function read_sockets(paths,   list, n, i) {
  RAWS = 0; n = split(paths, list, " ")
  for (i = 1; i <= n; i++) if (take(list[i])) IS_FOUND = 1
  if (IS_FOUND && STATE[list[1]] ~ /^(ok)?$/ && !LINES[list[1]]) saw("masked", list[1])
  socket_rows()
  # Not a refusal of the whole source: the TCP tables are complete.
  if (IS_UNIX_TRIMMED) REFUSED[++REFUSED_COUNT] = "source=sockets path=/proc/net/unix status=truncated"
}
function vsock_rows(   i, line, state, port) {
  for (i = 1; i <= RAWS; i++) {
    line = RAW[i] " "; state = line ~ /LISTEN/ ? "listen" : line ~ /ESTAB/ ? "connected" : ""
    if (!state || !match(line, / [*0-9]+:[0-9]+ /)) continue
    port = substr(line, RSTART, RLENGTH - 1); sub(/.*:/, "", port)
    row("state=" state " port=" port (match(line, /pid=[0-9]+/) ? " " substr(line, RSTART, RLENGTH) : ""))
  }
}
function read_udp(paths,   list, n, i, words) {
  RAWS = 0; n = split(paths, list, " ")
  for (i = 1; i <= n; i++) if (take(list[i])) IS_FOUND = 1
  for (i = 1; i <= RAWS; i++) {
    if (split(RAW[i], words, " ") < 10 || !index(words[2], ":") || words[4] "" != "07") continue
    if (ROWS == LIMIT["sockets"]) return saw("truncated", "")
    row("proto=udp state=listen local=" words[2] " uid=" words[8] " inode=" words[10])
  }
}
function read_socket_files(table,   i, n, words) {
  RAWS = 0
  if (!take(table)) return
  for (i = 1; i <= RAWS; i++) {
    if (split(RAW[i], words, " ") < 8 || words[8] !~ /^\//) continue
    if (words[4] == "00010000" || words[5] == "0002") LINE[++n] = words[8]
  }
  read_found_stats(n + 0)
}
