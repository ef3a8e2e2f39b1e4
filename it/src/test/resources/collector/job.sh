#!/usr/bin/env bash
# Logs under the strictest options: job.sh LOGLOOM_SH FILE_WITH_TEXT
set -euo pipefail
# shellcheck source=/dev/null
source "$1"
export LOGLOOM_APPLICATION=sh LOGLOOM_TIMEOUT=60

text=$(<"$2")
[[ $LOGLOOM_APPLICATION =~ .* ]]
logloom_error "$text" "text=$text"
[[ ${BASH_REMATCH[0]} == sh ]]
logloom_info not quoted
printf 'one \\ "\n\ncaf\xe9' | logloom_pipe WARN
echo 'done'
