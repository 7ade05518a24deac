# How the reads of a section ended. Each is told to `saw`, and one rule gives the status.
function saw(status, path,   refusal) {
  if (status == "absent" || status == "") SAW_ABSENT = 1
  else if (status == "truncated") IS_CUT = 1
  else if (status != "ok") {
    if (REFUSAL == "") REFUSAL = status
    refusal = "source=" ID field("path", safe_path(path)) " status=" status
    if (path != "" && !IS_REFUSED[refusal]++) REFUSED[++REFUSED_COUNT] = refusal
  }
}
function combined_status(   status) {
  status = IS_CUT ? "truncated" : "ok"
  if (REFUSAL == "") return IS_FOUND || IS_CUT ? status : "absent"
  if (ROWS) return status "+partial"
  return REFUSAL (SAW_ABSENT && !IS_CUT ? "+partial" : "")
}
