package io.logloom.publish;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.record.Attributes;
import io.logloom.record.Source;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceDetectorTest {
  private static final String HADOOP = "org.apache.hadoop.";
  private static final String SPARK = "org.apache.spark.";

  @ParameterizedTest
  @CsvSource({
    "com.shop.Tool 10.0.0.1, ada/yarn/Tool,",
    HADOOP + "mapreduce.v2.app.MRAppMaster, ada/mapreduce/master,",
    HADOOP + "mapred.YarnChild h 1 attempt_17_0004_m_000003_0 5, ada/mapreduce/map, m_000003_0",
    HADOOP + "mapred.YarnChild h 1 attempt_17_0004_r_000000_1 5, ada/mapreduce/reduce, r_000000_1",
    SPARK + "deploy.yarn.ApplicationMaster --class com.shop.Job, ada/spark/driver,",
    SPARK + "deploy.yarn.ExecutorLauncher --arg h:1, ada/spark/master,",
    SPARK + "executor.YarnCoarseGrainedExecutorBackend --executor-id 12 -x, ada/spark/executor, 12",
  })
  void namesAContainerByItsRole(String command, String stream, String instance) {
    Source source = source("container_17_0004_01_000002", command, "other");

    assertThat(source.stream()).hasToString(stream);
    assertThat(source.context().get(Attributes.INSTANCE)).isEqualTo(instance);
    assertThat(source.context()).containsEntry(Attributes.RUN, "application_17_0004");
  }

  @ParameterizedTest
  @CsvSource({
    "/opt/shop/billing-1.2.jar --port 1, other, default/billing-1.2/billing-1.2",
    "'', other, default/java/java",
    SPARK + "deploy.SparkSubmit job.jar, other, ada/spark/driver",
    HADOOP + "hdfs.server.namenode.NameNode, proc_namenode, system/services/namenode",
    HADOOP + "fs.FsShell -ls, proc_dfs, default/FsShell/FsShell"
  })
  void namesAProgramOutsideYarn(String command, String property, String stream) {
    Source source = source("", command, property);

    assertThat(source.stream()).hasToString(stream);
    assertThat(source.context()).containsOnlyKeys(Attributes.HOST);
  }

  @ParameterizedTest
  @CsvSource({"system, @system", "default, @default", "systems, systems"})
  void aJobNeverLogsToASharedNamespaceByItsOwnersName(String user, String namespace) {
    Source source =
        SourceDetector.ofJvm(
            new PublisherSettings(Map.of()),
            Map.of("CONTAINER_ID", "container_17_0004_01_000002", "USER", user),
            Map.of());

    assertThat(source.stream().namespace()).isEqualTo(namespace);
  }

  private static Source source(String container, String command, String property) {
    return SourceDetector.ofJvm(
        new PublisherSettings(Map.of()),
        Map.of("CONTAINER_ID", container, "USER", "ada"),
        Map.of("sun.java.command", command, property, ""));
  }
}
