package io.logloom.master.cluster.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.core.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class LaunchFingerprintTest {
  @TempDir Path directory;
  private final Configuration hadoop = new Configuration(false);

  @Test
  void whatOnlyTheMasterReadsChangesNothing() throws IOException {
    String before = of(Map.of(), "code");
    hadoop.set("loaded.later", "1", "mapred-default.xml");

    Map<String, String> masters =
        Map.of(
            "router.bind.port", "1",
            "local.data.dir", "/elsewhere",
            "log.saver.num.instances", "3",
            "log.saver.max.instances", "4",
            "log.saver.hang.timeout.ms", "99000");
    assertThat(of(masters, "code")).isEqualTo(before);
  }

  @Test
  void jarsAndWhatSaversReadDo() throws IOException {
    String before = of(Map.of(), "code");

    assertThat(of(Map.of(), "new code")).isNotEqualTo(before);
    assertThat(of(Map.of("log.saver.container.memory.mb", "2048"), "code")).isNotEqualTo(before);
    assertThat(of(Map.of("kafka.client.client.rack", "r1"), "code")).isNotEqualTo(before);
    hadoop.set("dfs.replication", "2", "hdfs-site.xml");
    assertThat(of(Map.of(), "code")).isNotEqualTo(before);
  }

  @Test
  void saversAndCollectorsDoNotMindEachOthersSettings() {
    Settings usual = Settings.of(Map.of());
    Settings syslog = Settings.of(Map.of("collector.syslog.port", "5514"));
    Settings scaled =
        Settings.of(
            Map.of("collector.num.instances", "2", "log.saver.container.memory.mb", "2048"));

    assertThat(syslog.concerningSavers()).isEqualTo(usual.concerningSavers());
    assertThat(syslog.concerningCollectors()).isNotEqualTo(usual.concerningCollectors());
    assertThat(scaled.concerningCollectors()).isEqualTo(usual.concerningCollectors());
  }

  private String of(Map<String, String> settings, String jar) throws IOException {
    Path file = Files.writeString(Files.createTempFile(directory, "lib", ".jar"), jar);
    return LaunchFingerprint.of(
        Settings.of(settings).concerningSavers(), hadoop, new TreeMap<>(Map.of("lib.jar", file)));
  }
}
