#!/bin/bash
# The action's one step. action.yml puts its inputs in the environment.
set -euo pipefail

refuse() {
  echo "guestscope: $1" >&2
  echo "status=error" >>"$GITHUB_OUTPUT"
  exit 2
}

# The lines that are not blank, without the space around them.
lines_of() {
  sed -e 's/^[[:space:]]*//' -e 's/[[:space:]]*$//' -e '/^$/d' <<<"$1"
}

captures=()
while IFS= read -r path; do captures+=("$path"); done < <(lines_of "$INPUT_CAPTURES")
options=()
[ -z "$INPUT_POLICY" ] || options+=("--policy=$INPUT_POLICY")
while IFS= read -r path; do options+=("--baseline=$path"); done < <(lines_of "$INPUT_BASELINE")
[ "${#options[@]}" -gt 0 ] || refuse "the inputs policy and baseline name no file"
while IFS= read -r path; do options+=("--signatures=$path"); done < <(lines_of "$INPUT_SIGNATURES")

# GitHub does not enforce `required`, and with no input `check` would scan the runner.
[ "${#captures[@]}" -gt 0 ] || refuse "the input captures names no file"
case $INPUT_OUTPUT in "" | - | *$'\n'* | *$'\r'*) refuse "the input output must be one file name" ;; esac
for flag in "$INPUT_FAIL_ON_UNKNOWN" "$INPUT_KEEP_WAIVED"; do
  case $flag in true | false) ;; *) refuse "the inputs fail-on-unknown and keep-waived take true or false" ;; esac
done
program=${INPUT_PROGRAM:-$GITHUB_ACTION_PATH/dist/guestscope.cjs}
[ -f "$program" ] || refuse "the program was not found"

check() {
  node -- "$program" check "${options[@]}" "$@" -- "${captures[@]}" </dev/null
}

# A new report is a new file, so this tells it from one that an earlier step left.
report_file() {
  ls -Lid -- "$INPUT_OUTPUT" 2>/dev/null || true
}

earlier=$(report_file)
code=0
check "--output=$INPUT_OUTPUT" || code=$?
case $code in
  0) status=holds ;;
  1) status=violated ;;
  3) status=unknown ;;
  *) status=error ;;
esac
echo "status=$status" >>"$GITHUB_OUTPUT"
echo "guestscope: $status"

if [ "$(report_file)" != "$earlier" ]; then
  case $INPUT_KEEP_WAIVED:$INPUT_OUTPUT in
    false:*.[sS][aA][rR][iI][fF]) node "$GITHUB_ACTION_PATH/action/drop-waived.cjs" "$INPUT_OUTPUT" ;;
  esac
  echo "report=$INPUT_OUTPUT" >>"$GITHUB_OUTPUT"
  # GitHub refuses a summary of more than 1 MiB. The first run has given the exit code and the errors.
  check --format=md 2>/dev/null | head -c 1000000 >>"$GITHUB_STEP_SUMMARY" || true
fi

if [ "$status" = unknown ] && [ "$INPUT_FAIL_ON_UNKNOWN" = false ]; then exit 0; fi
exit "$code"
