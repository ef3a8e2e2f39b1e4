package io.logloom.search;

import com.google.common.base.Ticker;
import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One reading of the store and of Kafka's tail, which answers the questions of many callers. The
 * work is done on threads of its own, since the callers must go on while HDFS hangs.
 */
final class SharedReading<T> {
  static final Duration TIME_LIMIT = Duration.ofSeconds(20);

  private static final Logger LOG = LoggerFactory.getLogger(SharedReading.class);

  /** A question may need the files of the reading, which stay for a minute once replaced. */
  private static final Duration MAX_AGE = Duration.ofSeconds(30);

  /** It began at {@code askedNanos} or later. */
  private record Reading<T>(long askedNanos, CompletableFuture<Optional<T>> result) {}

  private final String name;
  private final IOSupplier<T> reader;
  private final Ticker ticker;
  private final Executor readings;
  private final Executor questions;
  private @Nullable Reading<T> latest;

  SharedReading(String name, IOSupplier<T> reader, Ticker ticker) {
    this.name = name;
    this.reader = reader;
    this.ticker = ticker;
    this.readings = newThread(name);
    this.questions = newThread(name + "-questions");
  }

  /** The answer as of at most {@code maxAge} ago. Nothing if it failed or took too long. */
  <R> Optional<R> ask(Duration maxAge, IOFunction<T, Optional<R>> question) {
    return readingWithin(maxAge)
        .join()
        .flatMap(reading -> start(() -> question.apply(reading), questions).join());
  }

  private synchronized CompletableFuture<Optional<T>> readingWithin(Duration maxAge) {
    long now = ticker.read();
    if (latest == null
        || Duration.ofNanos(now - latest.askedNanos()).compareTo(Comparators.min(maxAge, MAX_AGE))
            > 0) {
      latest = new Reading<>(now, start(() -> Optional.of(reader.get()), readings));
    }
    return latest.result();
  }

  private <R> CompletableFuture<Optional<R>> start(IOSupplier<Optional<R>> work, Executor thread) {
    return CompletableFuture.<Optional<R>>supplyAsync(
            () -> {
              try {
                return work.get();
              } catch (IOException e) {
                LOG.warn("Cannot read the {}: {}", name, e.toString());
                return Optional.empty();
              }
            },
            thread)
        .completeOnTimeout(Optional.empty(), TIME_LIMIT.toMillis(), TimeUnit.MILLISECONDS);
  }

  /** It ends when it is idle. */
  private static Executor newThread(String name) {
    return new ThreadPoolExecutor(
        0,
        1,
        1,
        TimeUnit.MINUTES,
        new LinkedBlockingQueue<>(),
        new ThreadFactoryBuilder().setNameFormat(name).setDaemon(true).build());
  }
}
