# shellcheck shell=bash
# Sends events to Logloom from Bash 4.2 or later, with curl. Source this file, then:
#
#   logloom_info "Copied $count files" table=orders
#   some_command 2>&1 | logloom_pipe
#
# Any text is safe. No function fails: what cannot be sent is printed on standard error.
# docs/send/python-and-bash.md lists the variables.

# YARN's name for the node, also outside a container, unless the lookup names no machine.
_logloom_host=${NM_HOST:-$(timeout 1 hostname -f 2>/dev/null || :)}
if [[ $_logloom_host == localhost* || $_logloom_host == *:* || -z ${_logloom_host//[0-9.]/} ]]; then
  _logloom_host=${HOSTNAME:-}
fi
_logloom_writer=''

logloom_trace() { logloom_log TRACE "$@"; }
logloom_debug() { logloom_log DEBUG "$@"; }
logloom_info() { logloom_log INFO "$@"; }
logloom_warn() { logloom_log WARN "$@"; }
logloom_error() { logloom_log ERROR "$@"; }
logloom_fatal() { logloom_log FATAL "$@"; }

# logloom_log LEVEL MESSAGE [KEY=VALUE...]. Any other word is added to the message.
logloom_log() {
  local _level=${1:-INFO} _message=${2:-} _word _fields='' _json _context _event
  for _word in "${@:3}"; do
    # A regular expression would overwrite the caller's BASH_REMATCH.
    if [[ $_word == [[:alpha:]_]*([[:alnum:]_.-])=* ]]; then
      _logloom_quote "${_word#*=}"
      _fields+="${_fields:+,}\"${_word%%=*}\":$_json"
    else
      _message+=" $_word"
    fi
  done
  _logloom_context "$_level"
  _logloom_event "$_message" "$_fields"
  _logloom_send "$_event" 1 || printf '%s %s\n' "$_level" "${*:2}" >&2
}

# logloom_pipe [LEVEL]. Makes an event of each line of standard input, and prints the line too.
# shellcheck disable=SC2120
logloom_pipe() {
  local LC_ALL=C _line='' _part _status _batch='' _count=0 _sent=$SECONDS _json _context _event
  _logloom_context "${1:-INFO}"
  while :; do
    _status=0
    IFS= read -r -t 1 _part || _status=$?
    # A read that times out has taken the start of a line.
    _line+=$_part
    if ((_status == 0)) || { ((_status <= 128)) && [[ -n $_line ]]; }; then
      printf '%s\n' "$_line"
      _line=${_line%$'\r'}
      if [[ $_line == *[![:space:]]* ]]; then
        _logloom_event "$_line" ''
        _batch+=$_event$'\n'
        _count=$((_count + 1))
      fi
      _line=''
    fi
    if ((_count > 0 && (_status != 0 || _count >= 500 || SECONDS > _sent))); then
      _logloom_send "$_batch" "$_count" || echo "logloom: $_count lines were not sent" >&2
      _batch='' _count=0 _sent=$SECONDS
    fi
    ((_status == 0 || _status > 128)) || return 0
  done
}

# Sets _json to the text as a JSON string.
_logloom_quote() {
  local LC_ALL=C _backslash=\\ _code _character _escape
  _json=${1//"$_backslash"/"$_backslash$_backslash"}
  _json=${_json//\"/"$_backslash"\"}
  if [[ $_json == *[[:cntrl:]]* ]]; then
    for _code in {0,1}{{0..9},{a..f}}; do
      [[ $_code != 00 ]] || continue
      printf -v _character %b "\\x$_code"
      _escape=${_backslash}u00$_code
      _json=${_json//"$_character"/"$_escape"}
    done
  fi
  _json=\"$_json\"
}

# Sets _context to the members that all of a call's events have.
_logloom_context() {
  local _member
  _context=''
  for _member in "level=$1" "run=${LOGLOOM_RUN:-}" "host=$_logloom_host"; do
    _logloom_quote "${_member#*=}"
    _context+="\"${_member%%=*}\":$_json,"
  done
}

# Sets _event to an object with a message and fields. Before Bash 5 its time is its receipt.
_logloom_event() {
  local _now=${EPOCHREALTIME:-}
  _logloom_quote "$1"
  _event="{$_context\"timestamp\":\"${_now/,/.}\",\"message\":$_json,\"fields\":{$2}}"
}

# Sets _query to the stream, and to numbers for so many events, by which a resend is recognised.
_logloom_number() {
  local LC_ALL=C _script=${0##*/} _member _name _i _character
  _script=${_script%.sh}
  _query=''
  for _member in "namespace=${LOGLOOM_NAMESPACE:-}" "application=${LOGLOOM_APPLICATION:-}" \
    "program=${LOGLOOM_PROGRAM:-${_script#-}}"; do
    _name=${_member#*=}
    [[ -n $_name ]] || continue
    _query+=${_member%%=*}=
    for ((_i = 0; _i < ${#_name}; _i++)); do
      _character=${_name:_i:1}
      [[ $_character == [[:alnum:]._-] ]] || printf -v _character %%%02X "'$_character"
      _query+=$_character
    done
    _query+='&'
  done
  # A source is one shell on one stream. A subshell has its parent's numbers, but must not use them.
  if [[ $_logloom_writer != "$BASHPID $BASH_SUBSHELL $_query" ]]; then
    _logloom_source=$(command od -An -N8 -tu8 /dev/urandom) || :
    _logloom_writer="$BASHPID $BASH_SUBSHELL $_query" _logloom_numbered=0
  fi
  _query+="source=${_logloom_source// /}&number=$(((_logloom_numbered += $1) - $1))"
}

# _logloom_send JSON_LINES COUNT. After a failure it rests, so that a dead server slows a script
# only once.
_logloom_send() {
  ((SECONDS >= ${_logloom_resting_until:-0})) || return 1
  local _url _query _answer='no collector is running'
  _logloom_number "$2"
  [[ -n ${_logloom_collector:-} && ${_logloom_asked:-} == "${LOGLOOM_URL:-}" ]] || _logloom_collector=''
  if [[ -n $_logloom_collector ]] && _logloom_post "$_logloom_collector" "$1"; then
    return 0
  fi
  # Any other collector would refuse a bad request too.
  if [[ $_answer != *' 4'@(00|13) ]]; then
    while read -r _url; do
      if [[ -n $_url && $_url != "$_logloom_collector" ]] && _logloom_post "$_url" "$1"; then
        _logloom_collector=$_url _logloom_asked=${LOGLOOM_URL:-}
        return 0
      fi
    done <<<"$(_logloom_find)"
  fi
  [[ $_answer == *' 4'@(00|13) ]] || _logloom_resting_until=$((SECONDS + 30))
  printf 'logloom: cannot send: %s\n' "${_answer% 000}" >&2
  return 1
}

# Sets _answer to the collector's, followed by the HTTP status.
_logloom_post() {
  _answer=$(_logloom_curl -H 'Content-Type: application/x-ndjson' --data-binary @- \
    --config <(_logloom_authorization "$1") -w ' %{http_code}' \
    --url "$1/v1/events?$_query" <<<"$2" 2>&1) || :
  if [[ $_answer == *' 401' ]] && ! _logloom_is_private "$1"; then
    _answer="$1 wants a token, and none is sent in clear to another host; use an https:// URL"
  fi
  [[ $_answer == *' 200' ]]
}

# Succeeds if what is sent to a URL is encrypted, or stays on this machine. Loopback goes by the
# URL's text, since a name may resolve otherwise the next time.
_logloom_is_private() (
  LC_ALL=C
  _loopback='localhost|127(\.(25[0-5]|(2[0-4]|1[0-9]|[1-9])?[0-9])){3}|\[(::1|(0:){7}1)]'
  [[ ${1,,} =~ ^(https://|(http://)?($_loopback)(:[0-9]+)?(/|$)) ]]
)

# Prints the token for a URL as curl's configuration, which keeps it off command lines and out of
# traces. Where the way is not private the request goes without, since the collector may want none.
_logloom_authorization() (
  { set +x; } 2>/dev/null
  _logloom_is_private "$1" || exit 0
  _form='logloom_[0-9a-f]{16}_[0-9a-f]{64}' _text=${LOGLOOM_TOKEN:-}
  IFS=, read -r -a _files <<<"${HADOOP_TOKEN_FILE_LOCATION:-}"
  [[ -z ${LOGLOOM_TOKEN_FILE:-} ]] || _files=("$LOGLOOM_TOKEN_FILE")
  if [[ -z $_text ]] && ((${#_files[@]} > 0)); then
    _text=$(LC_ALL=C command grep -aohsE -m 1 -e "$_form" -- "${_files[@]}") || :
  fi
  [[ ! $_text =~ $_form ]] || printf 'header = "Authorization: Bearer %s"\n' "${BASH_REMATCH[0]}"
)

# Prints the collectors that the masters in LOGLOOM_URL name, and its other URLs as they are.
_logloom_find() {
  local _urls _url _settings _pattern='"collector.urls":"([^"]*)"'
  IFS=', ' read -r -a _urls <<<"${LOGLOOM_URL:-http://127.0.0.1:11015}"
  for _url in "${_urls[@]%/}"; do
    _settings=$(_logloom_curl --url "$_url/v3/publisher" 2>/dev/null) || :
    [[ ! $_settings =~ $_pattern ]] || _url=${BASH_REMATCH[1]}
    printf '%s\n' "${_url//,/$'\n'}"
  done
}

# A proxy that the environment names leads out of the cluster, where logs must not go.
_logloom_curl() {
  command curl --disable --silent --show-error --globoff --noproxy '*' \
    --max-time "${LOGLOOM_TIMEOUT:-5}" "$@"
}
