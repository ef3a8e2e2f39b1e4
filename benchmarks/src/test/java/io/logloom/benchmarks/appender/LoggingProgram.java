package io.logloom.benchmarks.appender;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Maps;
import io.logloom.benchmarks.Corpus;
import io.logloom.benchmarks.CorpusEvent;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The program in a {@link LoggingJvm}. Its arguments are a {@link Framework} and a corpus's
 * directory. It answers each line of its input with one: a {@link Workload} once that is prepared,
 * and an empty line, once it has logged that, with the 99th percentile of a call's nanoseconds.
 */
public final class LoggingProgram {
  /** A prime, so that the sample keeps step with no pattern in the events. */
  private static final int TIMED_ONE_IN = 61;

  private static final int PAUSES_A_SECOND = 200;

  private final Framework framework;
  private final Workload workload;
  private final Runnable[] calls;
  private final Map<String, StackTraceElement> frames = new HashMap<>();

  private LoggingProgram(Framework framework, Path corpus, Workload workload) throws IOException {
    this.framework = framework;
    this.workload = workload;
    Corpus plain = Corpus.read(corpus, workload.lines());
    List<CorpusEvent> lines = workload.shape().map(plain::as).orElse(plain).lines();
    calls = new Runnable[lines.size()];
    Map<String, String> mdc = Map.of();
    for (int i = 0; i < calls.length; i++) {
      CorpusEvent line = lines.get(i);
      calls[i] = call(line, mdc);
      mdc = line.fields();
    }
  }

  public static void main(String[] args) throws IOException {
    BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    LoggingProgram program = null;
    for (String order; (order = orders.readLine()) != null; ) {
      if (order.isEmpty()) {
        System.out.println(program.log());
      } else {
        program =
            new LoggingProgram(Framework.valueOf(args[0]), Path.of(args[1]), Workload.parse(order));
        System.gc();
        System.out.println();
      }
    }
  }

  /** As programs do, it puts in the MDC only what has changed. */
  private Runnable call(CorpusEvent line, Map<String, String> mdc) {
    Runnable call = framework.call(line, thrown(line));
    if (line.fields().isEmpty()) {
      return call;
    }
    Map<String, String> changed =
        Map.copyOf(Maps.filterEntries(line.fields(), field -> !mdc.entrySet().contains(field)));
    return () -> {
      changed.forEach(framework.putInMdc);
      call.run();
    };
  }

  private @Nullable Throwable thrown(CorpusEvent line) {
    if (line.throwable().isEmpty()) {
      return null;
    }
    Throwable thrown = new IOException(line.message());
    thrown.setStackTrace(
        line.throwable()
            .lines()
            .skip(1)
            .map(text -> frames.computeIfAbsent(text, LoggingProgram::frame))
            .toArray(StackTraceElement[]::new));
    return thrown;
  }

  private static StackTraceElement frame(String text) {
    String[] parts = text.replaceAll("\tat (.+)\\.(.+)\\((.+):(.+)\\)", "$1 $2 $3 $4").split(" ");
    return new StackTraceElement(parts[0], parts[1], parts[2], Integer.parseInt(parts[3]));
  }

  private long log() {
    List<CompletableFuture<long[]>> threads =
        IntStream.range(0, workload.threads())
            .mapToObj(
                thread ->
                    CompletableFuture.supplyAsync(
                        () -> logShare(thread),
                        work -> new Thread(work, "worker-" + thread).start()))
            .toList();
    long[] nanos =
        threads.stream().map(CompletableFuture::join).flatMapToLong(Arrays::stream).toArray();
    Arrays.sort(nanos);
    return nanos[nanos.length * 99 / 100];
  }

  /** Returns a sample of the calls' times. */
  private long[] logShare(int thread) {
    int events = workload.events() / workload.threads();
    int perSecond = workload.perSecond() / workload.threads();
    int betweenPauses = Math.min(events, perSecond / PAUSES_A_SECOND);
    int first = calls.length / workload.threads() * thread;
    long[] nanos = new long[(events - 1) / TIMED_ONE_IN + 1];
    long start = System.nanoTime();
    for (int done = 0; done < events; done += betweenPauses) {
      LockSupport.parkNanos(start + done * 1_000_000_000L / perSecond - System.nanoTime());
      for (int i = done; i < Math.min(events, done + betweenPauses); i++) {
        logOne(calls[(first + i) % calls.length], i, nanos);
      }
    }
    return nanos;
  }

  private static void logOne(Runnable call, int index, long[] nanos) {
    boolean timed = index % TIMED_ONE_IN == 0;
    long start = timed ? System.nanoTime() : 0;
    call.run();
    if (timed) {
      nanos[index / TIMED_ONE_IN] = System.nanoTime() - start;
    }
  }
}
