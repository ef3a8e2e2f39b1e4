package io.logloom.fileinput.follow;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.fileinput.importing.Uploads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/**
 * A container with a {@link SimulatedJvm}. Each line of its files has a mark, such as {@code <7>}.
 */
abstract class WithContainer extends WithFollower {
  static final String JOB = "application_17_0004";
  private static final Pattern MARK = Pattern.compile("<\\d+>");

  @TempDir Path remote;
  final Set<String> marks = new HashSet<>();
  Path job;
  Path container;
  Path syslog;
  Path stderr;

  @BeforeEach
  void createContainer() throws IOException {
    job = logs.resolve(JOB);
    container = Files.createDirectories(job.resolve("container_17_0004_01_000002"));
    syslog = Files.createFile(container.resolve("syslog"));
    stderr = container.resolve("stderr");
    cluster.placer.owners.put(JOB, "ann");
  }

  String mark() {
    String mark = "<" + marks.size() + ">";
    marks.add(mark);
    return mark;
  }

  /** Logs an event to the root logger's file, and returns its mark. */
  String log(SimulatedJvm jvm) throws IOException {
    String mark = mark();
    jvm.publish(mark);
    append(syslog, HEADER + mark + "\n");
    return mark;
  }

  void harvest() throws Exception {
    Path root = Files.createTempDirectory(remote, "logs");
    Uploads.harvest(cluster, new Uploads(job, root, "TFile", false).upload(), 0, 0);
  }

  void assertStoredOnceBut(Set<String> perhapsMoreOften) {
    Map<String, Long> counts =
        cluster.events().stream()
            .flatMap(
                event ->
                    MARK.matcher(event.message() + event.throwable())
                        .results()
                        .map(MatchResult::group)
                        .distinct())
            .collect(groupingBy(Function.identity(), counting()));
    assertThat(marks).filteredOn(mark -> !counts.containsKey(mark)).as("Lost").isEmpty();
    counts.keySet().removeAll(perhapsMoreOften);
    counts.values().removeIf(count -> count == 1);
    assertThat(counts).as("Repeated").isEmpty();
  }
}
