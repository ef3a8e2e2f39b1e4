package io.logloom.cli.importing;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.record.Attributes;
import io.logloom.record.Source;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileNamesTest {
  private final FileNames defaults = new FileNames(null, null, null, null);

  @ParameterizedTest
  @CsvSource({
    "/l/shop.log.3.gz, default/shop/shop, shop.log",
    "/l/shop.log-20240131, default/shop/shop, shop.log",
    "/l/shop.2024-01-31.0.log.gz, default/shop/shop, shop.log",
    "/l/shop-1.2.log, default/shop-1.2/shop-1.2, shop-1.2.log",
    "/l/hadoop-hdfs-namenode-10.0.0.1.out.2, system/services/namenode, hadoop-hdfs-namenode-10.0.0.1.out",
    "/l/application_17_0004/container_17_0004_01_000002/stderr, default/yarn/stderr, stderr",
    "/l/container_17_0004_01_000002.syslog, default/yarn/syslog, container_17_0004_01_000002.syslog"
  })
  void namesTheStreamAndTheUnrotatedFile(Path path, String stream, String file) {
    Source source = defaults.sourceOf(path);
    assertThat(source.stream()).hasToString(stream);
    assertThat(source.context()).containsEntry(Attributes.FILE, file);
  }

  @Test
  void findsTheContextInThePath() {
    assertThat(defaults.sourceOf(Path.of("/l/container_e3_17_0004_01_000002/stdout")).context())
        .containsEntry(Attributes.CONTAINER, "container_e3_17_0004_01_000002")
        .containsEntry(Attributes.RUN, "application_17_0004")
        .containsEntry(Attributes.YARN_APPLICATION, "application_17_0004");
    assertThat(defaults.sourceOf(Path.of("yarn-a-b-nodemanager-ip-10-1.log")).context())
        .containsEntry(Attributes.HOST, "ip-10-1");
  }

  @Test
  void whatTheUserSaysWins() {
    Source source =
        new FileNames(null, "hdfs", null, "node1").sourceOf(Path.of("hadoop-a-datanode-b.log"));
    assertThat(source.stream()).hasToString("default/hdfs/datanode");
    assertThat(source.context()).containsEntry(Attributes.HOST, "node1");
  }
}
