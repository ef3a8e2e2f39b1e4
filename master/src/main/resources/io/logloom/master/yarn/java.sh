# Starts a container's JVM: the shipped one if there is one, or else the node's.
shipped=$PWD/resources.jar/resources/java
if [ -d "$shipped" ]; then
  export JAVA_HOME="$shipped"
elif [ ! -x "$JAVA_HOME/bin/java" ] || grep -Eqs '^JAVA_VERSION="(9|1[0-6]?)[."]' "$JAVA_HOME/release"; then
  echo "This node's JAVA_HOME, '$JAVA_HOME', is not Java 17 or later; set container.java.home" >&2
  exit 1
fi
exec "$JAVA_HOME/bin/java" "$@"
