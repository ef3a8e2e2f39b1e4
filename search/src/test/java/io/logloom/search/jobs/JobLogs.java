package io.logloom.search.jobs;

import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import io.logloom.search.SearchablePartition;
import io.logloom.search.plan.Target;
import java.util.function.Consumer;

/** Sends one job's logs to a partition in memory. */
final class JobLogs {
  static final long FIRST_NUMBER = 1L << 54;

  final String id;
  private final String number;
  private final SearchablePartition rig;
  private long sources;

  JobLogs(SearchablePartition rig, int sequence) {
    this.rig = rig;
    this.number = "1798675200000_%04d".formatted(sequence);
    this.id = "application_" + number;
    this.sources = 1_000L * sequence;
  }

  Target target() {
    return Target.parse(id);
  }

  String container(int container) {
    return "container_%s_01_%06d".formatted(number, container);
  }

  /** A new source. Without a file's name, it is a JVM's. */
  Source source(int container, String file) {
    return new Source(sources++, StreamId.parse("alice/yarn/log"))
        .with(Attributes.YARN_APPLICATION, id)
        .with(Attributes.CONTAINER, container(container))
        .with(Attributes.HOST, "node" + container)
        .with(Attributes.FILE, file);
  }

  void send(Source source, Consumer<RecordEncoder> events) {
    RecordEncoder encoder = new RecordEncoder(source);
    events.accept(encoder);
    rig.cluster.append(encoder.finish());
  }

  /** A file of lines without a time. */
  void print(Source source, String... lines) {
    send(
        source,
        encoder -> {
          for (int line = 0; line < lines.length; line++) {
            encoder.begin(FIRST_NUMBER + line, nanos(0), Level.INFO, "").message(lines[line]).end();
          }
        });
  }

  /** So many seconds after 2027-01-01T10:00Z. */
  static long nanos(long seconds) {
    return (1_798_797_600L + seconds) * 1_000_000_000;
  }
}
