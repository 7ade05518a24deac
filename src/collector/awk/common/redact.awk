# Redaction: a value is masked unless a list at the end allows it.
function listed(list, text) { return text ~ ("^(" LIST[list] ")$") }
function count(text, pattern) { return gsub(pattern, "", text) }
function secret_name(name) {
  name = tolower(name)
  return name ~ /^-*(key|pass|auth)$/ || (name ~ LIST["secretNames"] && name !~ NOT_SECRET)
}
function secret_prefix(text) { return length(text) >= 12 && text ~ ("^(" LIST["secretPrefixes"] ")") }
function mask(value, name) {
  if (value == "") return ""
  if (value != SECRET && value ~ /^([[<{$(]|[*][*]|[xX][xX][xX]|REDACTED|[.][.][.])/ && value !~ /[0-9]/) return HIDDEN
  if (value == SECRET || secret_name(name) || secret_prefix(value)) return SECRET
  return value ~ /:\/\/[^\/]*:[^\/]*@/ ? SECRET : HIDDEN
}
function token_like(text,   runs, n, piece, size, digits) {
  if (length(text) < 8) return 0
  if (secret_prefix(text)) return 1
  if (length(text) >= 16 && text ~ /[a-z]/ && text ~ /[A-Z]/ && text ~ /[0-9]/) return 1
  for (n = split(text, runs, /[^A-Za-z0-9]+/); n > 0; n--) {
    size = length(piece = runs[n])
    if (size >= 20) return 1
    if (size < 8) continue
    if (size <= 12 && piece ~ /^((nvme|mmcblk|pmem|loop|enp)[0-9][0-9a-z]*|0x[0-9a-f]+|[0-9]+n8r?)$/) continue
    digits = count(piece, "[0-9]+")
    if (digits >= 2 || (digits && size >= 12) || count(piece, "[a-z][A-Z]") >= 4) return 1
  }
  return 0
}
function without_tunnels(text,   host, out) {
  while (match(tolower(text), "[a-z0-9_.-]+[.](" LIST["tunnelDomains"] ")")) {
    out = out substr(text, 1, RSTART - 1) HIDDEN
    host = substr(text, RSTART, RLENGTH); text = substr(text, RSTART + RLENGTH)
    match(tolower(host), "[.](" LIST["tunnelDomains"] ")$"); out = out substr(host, RSTART)
  }
  return out text
}
function safe_path(path,   parts, n, i, out) {
  n = split(without_tunnels(path), parts, "/")
  for (i = 1; i <= n; i++) {
    gsub(IDENTIFIER, "<id>", parts[i])
    out = out (i > 1 ? "/" : "") (token_like(parts[i]) ? HIDDEN : parts[i])
  }
  return substr(out, 1, LIMIT["valueLength"])
}
function safe_authority(text, may_be_login,   at, port, is_port, labels, n, i, out) {
  if (text ~ /^\[[0-9A-Fa-f:.]+\](:[0-9]+)?$/) return text
  if (at = index(text, ":")) { port = substr(text, at + 1); text = substr(text, 1, at - 1) }
  is_port = port ~ /^[0-9]*$/ && length(port) < 6
  if ((may_be_login && !is_port) || index(text, "%")) return HIDDEN
  n = split(without_tunnels(text), labels, /[.]/)
  for (i = 1; i <= n; i++) {
    out = out (i > 1 ? "." : "") (token_like(labels[i]) || index(labels[i], "=") ? HIDDEN : labels[i])
  }
  return at ? out ":" (is_port ? port : HIDDEN) : out
}
function safe_url(url, any_word,   out, user, parts, n, i, plain, pieces, j, may_be_login) {
  if (match(url, /^[A-Za-z][A-Za-z0-9+.-]*:\/\//)) { out = substr(url, 1, RLENGTH); url = substr(url, RLENGTH + 1) }
  may_be_login = out != "" && !index(url, "@")
  if (match(url, /@[^@]*$/)) {
    user = substr(url, 1, RSTART - 1); url = substr(url, RSTART + 1)
    if (user ~ /[\/?# \t]|[A-Z_][A-Z_][A-Z_]=/) return out SECRET
    out = out (index(user, ":") || user == SECRET || token_like(user) ? SECRET : HIDDEN) "@"
  }
  sub(/[?#;, ].*/, "", url)
  n = split(url, parts, "/")
  if (may_be_login && !any_word && url !~ /[\/.:]|^$|^localhost$|^<secret>$/) return out HIDDEN
  out = out safe_authority(parts[1] "", may_be_login)
  for (i = 2; i <= n; i++) {
    plain = parts[i] ~ /^([a-z_.-]*|v[0-9][0-9a-z]?)$/ && !token_like(parts[i]) && parts[i] !~ LONG_WORD
    for (j = any_word ? 0 : split(parts[i], pieces, /[-_.]/); j > 0; j--) {
      if (pieces[j] != "" && !listed("urlWords", pieces[j])) plain = 0
    }
    out = out "/" (plain && !(i > 2 && secret_name(parts[i - 1])) ? parts[i] : HIDDEN)
  }
  return substr(out, 1, LIMIT["valueLength"])
}
function safe_value(value,   plain) {
  if (value ~ /^[0-9]+[KMG]?@(0x[0-9a-fA-F]+(:[0-9]+)*|[.][.][.])$/) return value
  if (index(value, "://") || (index(value, "@") && value !~ /^\/[^\/:][^:]*$/)) return safe_url(value)
  plain = value; sub(/^(PART)?(UUID|LABEL)=/, "", plain)
  if (plain ~ /[=&]/) return mask(value)
  plain = tolower(substr(plain, 1, LIMIT["valueLength"]))
  if (plain !~ /^[0-9.]*:[0-9.]*:[0-9.]*:/ && plain ~ /[a-z]:.*:.*[g-z]/) return mask(value)
  sub(/[?; ].*/, "", value)
  return safe_path(value)
}
function plain_name(name) {
  if (tolower(name) ~ ("[.](" LIST["tunnelDomains"] ")")) return 0
  return length(name) <= LIMIT["nameLength"] && name ~ /^[A-Za-z0-9_.-]+$/ && !token_like(name)
}
function network_setting(value,   fields, n) {
  gsub(/\[[0-9a-f:]+\]/, "", value)
  for (n = split(value, fields, ":"); n > 0; n--) {
    if (n == 5 || n == 6 || fields[n] ~ /^(eth|en[opsx]|tap|wlan)[0-9][0-9a-z]*$/) continue
    if (fields[n] !~ /^([0-9.]*|on|off|none|any|both|dhcp6?|auto6|bootp|rarp|ibft)$/) return 0
  }
  return 1
}
function safe_assignment(word, list,   name, value) {
  name = substr(word, 1, index(word, "=") - 1); value = substr(word, length(name) + 2)
  if (!plain_name(name) || (value ~ /^=*$/ && name ~ /[a-z]/ && name ~ /[A-Z0-9]/)) return HIDDEN
  if (name == "ip" && !network_setting(value)) list = ""
  return name "=" (list && listed(list, name) && !secret_name(name) ? safe_value(value) : mask(value, name))
}
function is_path(text) { return text ~ /^(\/[A-Za-z0-9_.@+-]+)+\/?$/ }
function model_name(text,   parts, n, i, j, family) {
  for (i = 0; i <= 3; i++) {
    n = split(text, parts, /[-.:@]/); family = parts[1]; sub(/[0-9]?[0-9]$/, "", family)
    for (j = 2; j <= n && length(parts[j]) < 10; j++) {
      if (parts[j] !~ /^([a-z]+|[0-9]+|[a-z]?[0-9][0-9]?[0-9]?[a-z]?)$/) break
    }
    if (j > n && n <= 8 && listed("modelFamilies", family)) return 1
    if (!match(text, /^[a-z_-]+[\/.]/) || RLENGTH > 17) return 0
    text = substr(text, RLENGTH + 1)
  }
  return 0
}
# EXISTS and LISTENS hold what was found to be so in the box.
function safe_flag_value(value, flag,   byte) {
  if (tolower(value) ~ /^(true|false|yes|no|on|off|none|null|[01])$/) return value
  if (value in EXISTS) return safe_path(value)
  if (secret_name(flag)) return is_path(value) && value ~ /.\// && !holds_token(value) ? HIDDEN : mask(value, flag)
  if (value ~ /^[0-9]+$/ && length(value) < 6) {
    if (tolower(flag) ~ /[-_.]port$/ || (flag != "-p" && sprintf("%04X", value) in LISTENS)) return value
  }
  byte = "[0-9][0-9]?[0-9]?"
  if (value ~ ("^((" byte "[.]" byte "[.]" byte "[.]" byte "|localhost|[[]::1?])?" \
    "(:" byte "[0-9]?[0-9]?)?|::1?)$")) return value
  if ((flag ~ /^-m$|model$/ && model_name(value)) || listed("publicWords", value)) return value
  if (listed("argumentValues", flag)) return is_place(value) ? safe_value(value) : mask(value)
  return value ~ /^(https?|wss?):\/\// ? safe_url(value) : mask(value)
}
function is_place(value,   port) {
  port = "(:[0-9][0-9]?[0-9]?[0-9]?[0-9]?)?"
  return value ~ ("://|^(unix:)?/|^[A-Za-z0-9_.-]*" port port "$|^[[][0-9a-f:]+]:[0-9]+$")
}
function holds_token(path,   parts, n) {
  for (n = split(path, parts, "/"); n > 0; n--) if (token_like(parts[n])) return 1
  return 0
}
function safe_argument(word, previous,   flag, at) {
  if (listed("publicWords", word)) return word
  flag = previous ~ /^-[^=]+$/ ? previous : ""
  if (secret_name(flag) && word !~ /^--[a-z-]*$/) return safe_flag_value(word, flag)
  if (word == "--" || word == "-") return word
  if (secret_name(flag) && flag !~ /^--no-/) return HIDDEN
  if (word ~ /^--/) {
    flag = (at = index(word, "=")) ? substr(word, 1, at - 1) : word
    if (!plain_name(flag) || word ~ /^[^=]*==+$/) return HIDDEN
    return at ? flag "=" safe_flag_value(substr(word, at + 1), flag) : word
  }
  if (word ~ /^-[A-Za-z0-9]/) return substr(word, 1, 2) mask(substr(word, 3))
  return word ~ /^[A-Z_]+=/ && !listed("argumentValues", flag) ? safe_assignment(word, "") : safe_flag_value(word, flag)
}
function safe_boot_line(line,   word, previous, for_init, out) {
  if (count(line, "\"") % 2) line = line "\""
  while (match(line, /([^ \t"]|"[^"]*")+/)) {
    word = substr(line, RSTART, RLENGTH); line = substr(line, RSTART + RLENGTH)
    gsub(/"/, "", word)
    if (word == "--" && !for_init) { for_init = 1; previous = "" }
    if (for_init || word ~ /^-/ || previous ~ /^-/) out = out " " safe_argument(word, previous)
    else if (listed("bootFlags", word) || listed("publicWords", word)) out = out " " word
    else out = out " " (index(word, "=") ? safe_assignment(word, "bootValues") : mask(word))
    previous = word
  }
  return substr(out, 2)
}
function base_name(path) { sub(/.*\//, "", path); return path }
# The position of the script or module. ENTRY says which, or "inline".
function script_index(argv, n,   i, word, is_python, inline) {
  word = base_name(argv[1] ""); ENTRY = ""; is_python = word ~ /^(python|pypy)/
  if (!listed("interpreters", word) && !listed("shells", word)) return 0
  inline = listed("shells", word) ? "-[A-Za-z]*[cs]" : is_python ? "-[A-Za-z]*c" : "-[A-Za-z]*[eEp]|--eval|--print"
  for (i = 2; i <= n; i++) {
    word = argv[i]
    if (word ~ ("^(" inline ")$")) { ENTRY = "inline"; return 0 }
    if (is_python && word ~ /^-[A-Za-z]*m$/) {
      ENTRY = "module"
      return i < n && argv[i + 1] ~ /^[A-Za-z_][A-Za-z0-9_.]*$/ ? i + 1 : 0
    }
    if (word ~ /^(-[rWX]|--require|--import|--loader)$/) i++
    else if (word ~ /^[A-Za-z0-9_.@+-]*\/[A-Za-z0-9_.@+\/-]+$/ && argv[i - 1] !~ /^--[^=]+$/) return i
    else if (word ~ /^[A-Za-z0-9_.@+\/-]+[.]([cm]?[jt]s|py|rb|pl|sh|php)$/) return i
    else if (word !~ /^-/ && word != "run") return 0
  }
  return 0
}
function prompt_word(word, safe) {
  if (listed("publicWords", word) || (safe ~ /^\// && word in EXISTS)) return safe
  return index(safe, SECRET) ? SECRET : HIDDEN
}
# `last` is the word before, as it was stored.
function safe_next_argument(word, previous, last,   safe, at, name, value) {
  safe = safe_argument(word, previous)
  name = (at = index(word, "=")) ? substr(word, 1, at - 1) : word; value = at ? substr(word, at + 1) : ""
  if (name ~ /^-[^ \t\n]*$/) {
    if (value == "" || !(value ~ /[ \t\n]/ || listed("promptFlags", name)) || !(at = index(safe, "="))) return safe
    return at == length(safe) ? safe : substr(safe, 1, at) prompt_word(value, substr(safe, at + 1))
  }
  if (word !~ /[ \t\n]/ && last != HIDDEN && !listed("promptFlags", previous)) return safe
  return safe == "" ? safe : prompt_word(word, safe)
}
function safe_command(argv, n,   script, i, word, last, out) {
  script = script_index(argv, n)
  for (i = 1; i <= n && i <= LIMIT["arguments"]; i++) {
    if (i == 1) word = argv[1] ~ /[=:]./ ? mask(argv[1]) : safe_path(argv[1])
    else if (i == script) word = safe_path(argv[i])
    else word = safe_next_argument(argv[i], i > 2 ? argv[i - 1] : "", i > 2 ? last : "")
    if (word != "" && (word != HIDDEN || last != HIDDEN)) out = out " " word
    last = word
  }
  return substr(out, 2) (n > LIMIT["arguments"] ? " ..." : "")
}
function is_placeholder(value,   words, n, i, has_marker) {
  n = split(tolower(value), words, /[^a-z0-9]+/)
  for (i = 1; i <= n; i++) {
    if (listed("placeholderMarkers", words[i])) has_marker = 1
    else if (words[i] != "" && !listed("placeholderFillers", words[i])) return 0
  }
  return has_marker
}
function safe_variable(name, value) {
  if (!plain_name(name) || listed("environmentIgnored", name)) return ""
  if (value == "" || listed("publicWords", name "=" value)) return name "=" value
  if (listed("credentialVariables", name) && is_placeholder(value)) return name "=<placeholder>"
  if (secret_name(name) || tolower(name) ~ /no_proxy$/) return name
  if (listed("environmentUrls", name)) return name "=" safe_url(value)
  if (listed("environmentValues", name) || listed("trustVariables", name)) return name "=" safe_value(value)
  return name
}
function safe_author(author,   domain, words, n, i, name) {
  if (match(author, /<[^<]*$/)) { domain = substr(author, RSTART); author = substr(author, 1, RSTART - 1) }
  domain = match(domain, /@[A-Za-z0-9.-]+>/) ? " <..." substr(domain, RSTART, RLENGTH) : ""
  n = split(substr(tidy(author), 1, LIMIT["authorLength"]), words, " ")
  for (i = 1; i <= n; i++) { sub(/.*@/, "...@", words[i]); name = name " " safe_path(words[i]) }
  return substr(name, 2) domain
}
function safe_remote(url) {
  if (match(url, /^[a-z]+::/)) return substr(url, 1, RLENGTH) HIDDEN
  return url ~ /^\// ? safe_path(url) : safe_url(url, 1)
}
function plain_folders(names,   list, n, i, kept, out) {
  n = split(names, list, ",")
  for (i = 1; i <= n && kept < LIMIT["vaultFolders"]; i++) {
    if (list[i] ~ /^[a-z][a-z_-]*$/ && !token_like(list[i])) { out = out "," list[i]; kept++ }
  }
  return substr(out, 2)
}
function prepare_text(   i, hex) {
  for (i = 1; i < 256; i++) CODE[sprintf("%c", i)] = i
  QUOTE = "\047"; HIDDEN = "<redacted>"; SECRET = "<secret>"
  for (i = 0; i < 16; i++) LONG_WORD = LONG_WORD "[a-z]"
  NOT_SECRET = "[-_](" LIST["notSecretEndings"] ")$|tokenizer"
  hex = "[0-9a-f][0-9a-f][0-9a-f][0-9a-f]"
  IDENTIFIER = hex hex "[-_]" hex "[-_]" hex "[-_]" hex "[-_]" hex hex hex "|" hex hex hex hex hex hex hex hex "+"
}
