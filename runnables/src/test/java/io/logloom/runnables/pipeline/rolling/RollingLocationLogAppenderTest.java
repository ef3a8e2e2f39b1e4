package io.logloom.runnables.pipeline.rolling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import com.google.common.testing.FakeTicker;
import io.logloom.core.settings.Settings;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import io.logloom.runnables.pipeline.event.Events;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RollingLocationLogAppenderTest {
  @TempDir Path root;

  private final FakeTicker ticker = new FakeTicker();
  private final RollingLocationLogAppender appender = new RollingLocationLogAppender(ticker);

  @BeforeEach
  void start() throws IOException {
    LoggerContext context = new LoggerContext();
    Settings settings = Settings.of(Map.of("hdfs.namespace", "file:" + root));
    context.putObject(ClusterFiles.KEY, ClusterFiles.open(settings, new Configuration()));
    PatternLayoutEncoder encoder = new PatternLayoutEncoder();
    encoder.setContext(context);
    encoder.setPattern("%m%n");
    encoder.start();
    FixedWindowRollingPolicy rolling = new FixedWindowRollingPolicy();
    rolling.setContext(context);
    rolling.setFileNamePattern("log.%i");
    rolling.setMinIndex(2);
    rolling.setMaxIndex(4);
    rolling.start();
    SizeBasedTriggeringPolicy trigger = new SizeBasedTriggeringPolicy();
    trigger.setMaxFileSize("4");
    appender.setContext(context);
    appender.setBasePath("/base");
    appender.setFilePath("log");
    appender.setDirPermissions("751");
    appender.setFilePermissions("664");
    appender.setEncoder(encoder);
    appender.setRollingPolicy(rolling);
    appender.setTriggeringPolicy(trigger);
    appender.start();
  }

  @AfterEach
  void stop() {
    appender.stop();
  }

  @Test
  void theWindowKeepsTheNewestFiles() throws IOException {
    "abcdefghi".chars().forEach(letter -> append("n/app", Character.toString(letter)));
    append("system/services", "left out");

    assertThat(files())
        .isEqualTo(
            Map.of(
                "n/app/log", "i\n",
                "n/app/log.2", "g\nh\n",
                "n/app/log.3", "e\nf\n",
                "n/app/log.4", "c\nd\n"));
    assertThat(permissions("base/n")).isEqualTo("rwxr-x--x");
    assertThat(permissions("base/n/app/log")).isEqualTo("rw-rw-r--");
  }

  @Test
  void afterACrashItEndsTheLastLineAndFinishesTheRoll() throws IOException {
    Path directory = Files.createDirectories(root.resolve("base/n/app"));
    Files.writeString(directory.resolve("log"), "x");
    Files.writeString(directory.resolve("log.2"), "newer");
    Files.writeString(directory.resolve("log.4"), "older");

    append("n/app", "a");
    append("n/app", "b");

    assertThat(files())
        .isEqualTo(
            Map.of(
                "n/app/log", "b\n",
                "n/app/log.2", "x\na\n",
                "n/app/log.3", "newer",
                "n/app/log.4", "older"));
  }

  @Test
  void noNameLeavesTheTreeOrStopsThePipeline() throws IOException {
    append("../..", "a");
    append("a:b/" + ":".repeat(255), "b");

    assertThat(files().keySet())
        .satisfiesExactly(
            path -> assertThat(path).isEqualTo("%2E./%2E./log"),
            path -> assertThat(path).matches("a%3Ab/[0-9a-f]{64}/log"));
  }

  @Test
  void moreApplicationsThanOpenFilesKeepTheirOrder() throws IOException {
    int applications = RollingLocationLogAppender.MAX_OPEN_FILES + 3;
    for (String message : new String[] {"a", "b"}) {
      for (int i = 0; i < applications; i++) {
        append("n/" + i, message);
      }
      appender.flush();
    }

    assertThat(files().values()).hasSize(applications).containsOnly("a\nb\n");
  }

  @Test
  void anIdleFileIsClosed() throws IOException {
    appender.setFileMaxInactiveTimeMs(1_000);
    append("n/app", "");
    Path file = root.resolve("base/n/app/log");
    Files.move(file, root.resolve("moved"));

    // An open file would go on taking events under its new name.
    appender.flush();
    ticker.advance(Duration.ofMillis(999));
    assertThat(files()).isEmpty();
    append("n/app", "a");
    appender.flush();
    ticker.advance(Duration.ofSeconds(1));
    appender.flush();
    append("n/app", "b");

    assertThat(root.resolve("moved")).hasContent("\na");
    assertThat(files()).isEqualTo(Map.of("n/app/log", "b\n"));
  }

  @Test
  void aFailureIsThrownAndTheEventCanBeGivenAgain() throws IOException {
    Path obstacle = Files.createFile(root.resolve("base"));
    assertThatThrownBy(() -> append("n/app", "a")).isInstanceOf(UncheckedIOException.class);

    Files.delete(obstacle);
    append("n/app", "a");

    assertThat(files()).isEqualTo(Map.of("n/app/log", "a\n"));
  }

  private void append(String application, String message) {
    Source source = new Source(1, StreamId.parse(application + "/program"));
    appender.append(Events.of(source, 1, event -> event.message(message)));
  }

  private String permissions(String path) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(root.resolve(path)));
  }

  private Map<String, String> files() throws IOException {
    appender.flush();
    Map<String, String> contents = new TreeMap<>();
    Path base = root.resolve("base");
    try (Stream<Path> paths = Files.walk(base)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        contents.put(base.relativize(file).toString(), Files.readString(file));
      }
    }
    return contents;
  }
}
