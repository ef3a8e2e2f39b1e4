package io.logloom.fileinput.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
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
          exec java -Dlogloom.namespace=first -Dlogloom.namespace=last          | last
          exec java -Dlogloom.namespace=team-$USER                              |
          exec java '-Dlogloom.namespace=$TEAM'                                 |
          exec java -Dlogloom.namespace= Main                                   |
          exec java -Dlogloom.url=http://master:11015                           |
          """)
  void findsTheNamespaceAsTheShellWouldPassIt(String line, String namespace) throws IOException {
    assertThat(read(line).choice()).isEqualTo(new StreamChoice(namespace, null, null));
  }

  @Test
  void propertyWinsOverTheVariableAndMayNameTheWholeStream() throws IOException {
    LaunchScript script =
        read(
            """
            export LOGLOOM_NAMESPACE="other"
            exec java -Dlogloom.program=c -Dlogloom.application=b -Dlogloom.namespace=a""");
    assertThat(script).isEqualTo(new LaunchScript(new StreamChoice("a", "b", "c"), false));
    assertThat(read("exec java -Dlogloom.log.name=saver").isLoglooms()).isTrue();
  }

  @Test
  void nameThatIsTooLongForAStreamIsNoChoice() throws IOException {
    assertThat(read("-Dlogloom.program=" + "x".repeat(1000)).choice()).isEqualTo(StreamChoice.NONE);
    // Each of these would be searched to the end of the line.
    assertThat(read("-Dlogloom.program=".repeat(200_000) + "$").choice())
        .isEqualTo(StreamChoice.NONE);
  }

  private static LaunchScript read(String lines) throws IOException {
    return LaunchScript.read(
        new ByteArrayInputStream(("#!/bin/bash\n" + lines + "\n").getBytes(UTF_8)));
  }
}
