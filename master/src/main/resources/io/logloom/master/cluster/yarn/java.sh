# Starts a container's JVM: the shipped one if there is one, or else the node's.
shipped=$PWD/twill.jar/java
if [ -d "$shipped" ]; then
  export JAVA_HOME="$shipped"
elif [ ! -x "$JAVA_HOME/bin/java" ] || grep -Eqs '^JAVA_VERSION="(9|1[0-6]?)[."]' "$JAVA_HOME/release"; then
  echo "This node's JAVA_HOME, '$JAVA_HOME', is not Java 17 or later; set container.java.home" >&2
  exit 1
fi

# The node may give every container Logloom's Java agent. Here its classes would hide those of the
# launch, which may be of another version, and its settings would override the master's.
set -f
others=
for option in ${JAVA_TOOL_OPTIONS:-}; do
  case $option in
    -Dlogloom.*) continue ;;
    -javaagent:*) grep -qs io/logloom/agent/ "${option#*:}" && continue ;;
  esac
  others="${others:+$others }$option"
done
unset JAVA_TOOL_OPTIONS
[ -z "$others" ] || export JAVA_TOOL_OPTIONS="$others"

# A sandbox's node has options for application masters, the only containers with the first variable.
if [ -n "${APPLICATION_WEB_PROXY_BASE:-}" ] && [ -n "${LOGLOOM_AM_OPTIONS_FILE:-}" ]; then
  set -- "@$LOGLOOM_AM_OPTIONS_FILE" "$@"
fi

exec "$JAVA_HOME/bin/java" "$@"
