# A git repository of Markdown. Only counts leave this function, and git is never run.
function timeline_tiers(folders,   tiers, n, i, out) {
  n = split(TIMELINE_TIERS, tiers, ",")
  for (i = 1; i <= n; i++) if (index("," folders ",", "," tiers[i] ",")) out = out "," tiers[i]
  return substr(out, 2)
}
function read_vault(paths,   n, i, path, notes, links, folders, tiers, text, remote, author, in_remote) {
  n = look("for d in " in_homes(paths) "; do there $d/.git && cd $d || continue; " \
    "[ -r . ] || echo \"!denied $d\"; notes() { " within(3) "find . -xdev -maxdepth " LIMIT["vaultDepth"] \
    " -name \".?*\" -prune -o -type f -name \"*.md\" \"$@\"; }; " \
    "n=$(notes -print | wc -l); [ $n -gt 0 ] || continue; echo \"path $d\"; echo notes $n; " \
    "echo links $(notes -exec grep -hao \"\\[\\[[^][][^][]*\\]\\]\" {} + | wc -l); " \
    "for f in * timeline/*; do case $f in [!a-z]*|*[!a-z/_-]*) ;; " \
    "*) [ -d $f ] && [ ! -h $f ] && echo folder $f;; esac; done; " \
    "g=.git; [ -f $g ] && g=$(sed -n \"s/^gitdir: //p\" $g); cd \"$g\" || break; " \
    "[ -f logs/HEAD ] && tail -n 1 logs/HEAD | cut -f 1 | sed \"s/^/log /\"; " \
    "[ -f commondir ] && cd \"$(cat commondir)\"; [ -f config ] && grep -aH ^ config; break; done")
  for (i = 1; i <= n; i++) {
    text = LINE[i]
    if (sub(/^path /, "", text)) path = text
    else if (sub(/^notes /, "", text)) notes = text
    else if (sub(/^links /, "", text)) links = text
    else if (sub(/^folder timeline\//, "", text)) tiers = tiers "," text
    else if (sub(/^folder /, "", text)) folders = folders "," text
    else if (sub(/^log [^ ]+ [^ ]+ /, "", text)) author = text
    else if (sub(/^config:[ \t]*/, "", text) && text ~ /^\[/) in_remote = text ~ /^\[remote /
    else if (in_remote && remote == "" && sub(/^url ?= ?/, "", text)) { gsub(/"/, "", text); remote = text }
  }
  if (path == "") return
  row(field("path", safe_path(path)) " notes=" notes " links=" links field("folders", plain_folders(folders)) \
    field("tiers", timeline_tiers(tiers)) field("committer", safe_author(author)) field("remote", safe_remote(remote)))
}
