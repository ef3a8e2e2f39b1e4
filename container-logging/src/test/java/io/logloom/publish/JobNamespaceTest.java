package io.logloom.publish;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobNamespaceTest {
  private static final Map<String, String> IN_YARN = Map.of("CONTAINER_ID", "container_1_1_1_1");

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          spark.executor.extraJavaOptions     | -Xss1m -Dlogloom.namespace=team -Da=b        | team
          spark.driver.extraJavaOptions       | -Dlogloom.namespace="a team"                 | a team
          spark.executorEnv.LOGLOOM_NAMESPACE | Größe                                        | Größe
          mapreduce.reduce.java.opts          | -Dlogloom.namespace=a -Dlogloom.namespace=b  | b
          mapreduce.map.env                   | A=1,LOGLOOM_NAMESPACE=team,B=2               | team
          mapreduce.map.java.opts             | -Dlogloom.namespace=team-${user.name}        | ~~
          hive.query.string                   | select '-Dlogloom.namespace=team'            | ~~
          """)
  void anyContainersChoiceIsFoundInEitherFormat(String name, String value, String namespace)
      throws IOException {
    Properties spark = new Properties();
    spark.setProperty(name, value);
    Path ofSpark = Files.createDirectories(directory.resolve("spark/__spark_conf__"));
    try (Writer out = Files.newBufferedWriter(ofSpark.resolve("__spark_conf__.properties"))) {
      spark.store(out, "Spark configuration.");
    }
    Files.writeString(
        directory.resolve("job.xml"),
        "<configuration><property><name>%s</name><value>%s</value></property></configuration>"
            .formatted(name, value));

    assertThat(JobNamespace.ofContainer(IN_YARN, ofSpark.getParent())).isEqualTo(namespace);
    assertThat(JobNamespace.ofContainer(IN_YARN, directory)).isEqualTo(namespace);
    assertThat(JobNamespace.ofContainer(Map.of(), directory)).isEmpty();
  }

  @Test
  void aContainersVariableIsAChoice() {
    Map<String, String> environment = Map.of("CONTAINER_ID", "c", "LOGLOOM_NAMESPACE", "team");

    assertThat(JobNamespace.ofContainer(environment, directory)).isEqualTo("team");
    assertThat(JobNamespace.ofContainer(IN_YARN, directory)).isEmpty();
  }
}
