package io.logloom.parsers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LaunchScriptTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          exec /bin/bash -c "java -Dlogloom.namespace=team Main 1>stdout"       | team
          exec /bin/bash -c "java '-Xmx1g' '-Dlogloom.namespace=a team' Main"   | a team
          exec /bin/bash -c "java -Dlogloom.namespace='a team' Main"            | a team
          exec /bin/bash -c "java -Dlogloom.namespace=\\"a team\\" Main"        | a team
          export JAVA_TOOL_OPTIONS="-Dlogloom.namespace=Größe"                  | Größe
          export LOGLOOM_NAMESPACE="team"                                       | team
          export LOGLOOM_NAMESPACE="$TEAM"                                      |
          exec java -Dlogloom.namespace=first -Dlogloom.namespace=last          | last
          exec java -Dlogloom.namespace=team-$USER                              |
          exec java '-Dlogloom.namespace=$TEAM'                                 |
          exec java -Dlogloom.namespace= Main                                   |
          exec java -Dlogloom.url=http://master:11015                           |
          """)
  void findsTheNamespaceAsTheShellWouldPassIt(String line, String namespace) {
    assertThat(read(line)).isEqualTo(namespace == null ? Map.of() : Map.of("namespace", namespace));
  }

  @Test
  void propertyWinsOverTheVariableAndMayNameTheWholeStream() {
    Map<String, String> names =
        read(
            """
            export LOGLOOM_NAMESPACE="other"
            exec java -Dlogloom.program=c -Dlogloom.application=b -Dlogloom.namespace=a""");
    assertThat(names).isEqualTo(Map.of("namespace", "a", "application", "b", "program", "c"));
  }

  @Test
  void nameThatIsTooLongForAStreamIsNoChoice() {
    assertThat(read("-Dlogloom.program=" + "x".repeat(1000))).isEmpty();
    // Each of these would be searched to the end of the line.
    assertThat(read("-Dlogloom.program=".repeat(200_000) + "$")).isEmpty();
  }

  private static Map<String, String> read(String lines) {
    return LaunchScript.namesIn("#!/bin/bash\n" + lines + "\n");
  }
}
