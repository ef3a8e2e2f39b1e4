package io.logloom.master.security.access;

import com.google.common.collect.ImmutableSet;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Part;
import io.logloom.record.StreamId;
import io.logloom.search.LogReader;
import io.logloom.search.plan.ReadListener;
import io.logloom.search.plan.Selection;
import io.logloom.search.plan.Target;
import io.logloom.search.scan.BatchSink;
import io.logloom.store.parquet.StreamSummary;
import io.logloom.time.BackgroundCall;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds out which events a namespace holds, saved or not, as evidence of who owns it. */
final class NamespaceContents implements BatchSink, ReadListener {
  private static final Logger LOG = LoggerFactory.getLogger(NamespaceContents.class);

  /** HDFS's client would go on trying for minutes, while someone waits to sign in. */
  private static final Duration TIMEOUT = Duration.ofSeconds(20);

  /** The Java agent's names for jobs, which it puts in the namespace of their user's name. */
  private static final ImmutableSet<String> JOB_APPLICATIONS =
      ImmutableSet.of("mapreduce", "spark", "yarn");

  /** What was found. */
  enum Finding {
    JOBS,
    OTHER_EVENTS,
    UNREADABLE_PARTS
  }

  private final Set<Finding> found = EnumSet.noneOf(Finding.class);

  private NamespaceContents() {}

  static Set<Finding> of(String namespace, LogReader reader) throws InterruptedIOException {
    Selection all =
        Selection.of(new Target.Streams(stream -> stream.namespace().equals(namespace)));
    NamespaceContents contents = new NamespaceContents();
    Callable<Set<Finding>> scan =
        () -> {
          reader.within(TIMEOUT).scan(all, contents, contents);
          return contents.found;
        };
    try {
      return BackgroundCall.start("namespace-contents", scan).get(TIMEOUT);
    } catch (ExecutionException | TimeoutException e) {
      LOG.warn("Cannot tell what the namespace {} holds", namespace, e);
      return Set.of(Finding.UNREADABLE_PARTS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while reading the namespace " + namespace);
    }
  }

  @Override
  public Set<Part> needs() {
    return Set.of(Part.ORIGIN);
  }

  @Override
  public void add(EventBatch batch, int[] rows) {
    Arrays.stream(rows).forEach(row -> add(batch.originOf(row).stream()));
  }

  private void add(StreamId stream) {
    found.add(
        JOB_APPLICATIONS.contains(stream.application()) ? Finding.JOBS : Finding.OTHER_EVENTS);
  }

  @Override
  public boolean addWithin(StreamSummary summary) {
    add(summary.stream());
    return true;
  }

  @Override
  public void notice(String text) {
    found.add(Finding.UNREADABLE_PARTS);
  }

  /** Lost events are ignored, since the new owner could not read them anyway. */
  @Override
  public void gap(String text) {}
}
