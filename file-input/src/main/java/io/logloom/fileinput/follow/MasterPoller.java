package io.logloom.fileinput.follow;

import io.logloom.client.JsonObject;
import io.logloom.client.LogloomException;
import io.logloom.client.MasterClient;
import io.logloom.client.Query;
import io.logloom.client.api.FilesApi.AgentPath;
import io.logloom.client.api.FilesApi.AgentPaths;
import io.logloom.client.api.FilesApi.Comparison;
import io.logloom.client.api.JobsApi.Placement;
import io.logloom.fileinput.job.ContainerPath;
import io.logloom.fileinput.job.FileOwner;
import io.logloom.fileinput.job.Placer;
import io.logloom.fileinput.job.RemotePlacer;
import io.logloom.fileinput.job.StreamChoice;
import io.logloom.fileinput.registry.FileRegistry;
import io.logloom.fileinput.registry.NumberSet;
import io.logloom.fileinput.registry.RemoteFileRegistry;
import io.logloom.fileinput.send.RemoteQuotas;
import io.logloom.publish.QuotaFilter;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import io.logloom.time.Deadline;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.commons.io.function.IORunnable;
import org.jspecify.annotations.Nullable;

/**
 * Polls the master on its own thread, and caches the answers on disk. So logs keep flowing while
 * the master is down or hangs, also after the agent restarts.
 */
public final class MasterPoller implements FileRegistry, Placer, AutoCloseable {
  private static final Duration PERIOD = Duration.ofSeconds(3);
  private static final Duration TIMEOUT = Duration.ofSeconds(5);

  /** For requests for which the master reads events. The master's own limit is shorter. */
  private static final Duration READING_TIMEOUT = Duration.ofSeconds(60);

  private static final String NO_ANSWER = "The master does not answer";
  private static final String PUBLISHER = "publisher.json";
  private static final String PATHS = "paths.json";
  private static final int MAX_PROBLEMS = 10;
  private static final int MAX_PROBLEM_LENGTH = 300;

  /**
   * So that neither the master nor the agent's other logs spend their time on a failing question.
   */
  private static final Duration REFUSAL_KEPT = Duration.ofSeconds(10);

  private record Refusal(LogloomException reason, Deadline expiry) {}

  record Report(int files, long unsentBytes, List<String> problems) {}

  private final MasterClient master;
  private final RemoteFileRegistry registry;
  private final Placer placer;
  private final RemoteQuotas quotas;
  private final PositionStore positions;
  private final String host;
  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "master-link"));

  /** By the job or the stream that was asked about. */
  private final Map<Object, Refusal> refusals = new HashMap<>();

  private boolean hasUnsentEntries;
  private volatile Report report = new Report(0, 0, List.of());
  private volatile @Nullable JsonObject publisher;
  private @Nullable JsonObject savedPaths;
  private volatile List<AgentPath> paths;
  private volatile @Nullable String problem;

  public MasterPoller(MasterClient master, PositionStore positions, String host)
      throws IOException {
    this.master = master;
    this.registry = new RemoteFileRegistry(master);
    this.placer = new RemotePlacer(master);
    this.quotas = new RemoteQuotas(master);
    this.positions = positions;
    this.host = host;
    publisher = positions.read(PUBLISHER).orElse(null);
    savedPaths = positions.read(PATHS).orElse(null);
    paths = savedPaths == null ? List.of() : savedPaths.as(AgentPaths.class).paths();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Each exchange handles its own failure.
  public void start() {
    thread.scheduleWithFixedDelay(this::exchange, 0, PERIOD.toMillis(), TimeUnit.MILLISECONDS);
  }

  void report(Report next) {
    report = next;
  }

  /** Where Kafka is, if the master has ever said. */
  Optional<JsonObject> publisher() {
    return Optional.ofNullable(publisher);
  }

  QuotaFilter quota() {
    return quotas.filter();
  }

  List<AgentPath> paths() {
    return paths;
  }

  Optional<String> problem() {
    return Optional.ofNullable(problem);
  }

  /** While the master is down, every file counts as not sent before. */
  @Override
  public Lookup find(StreamId stream, long nameId, int partition, @Nullable Duration maxAge) {
    Duration timeout = maxAge == null ? TIMEOUT : READING_TIMEOUT;
    return ask(() -> registry.find(stream, nameId, partition, maxAge), timeout).orElse(Lookup.NONE);
  }

  @Override
  public Optional<Comparison> compare(Source source, MasterClient.Upload records) {
    return ask(() -> registry.compare(source, records).orElseThrow(), READING_TIMEOUT);
  }

  @Override
  public void register(Entry entry) {
    if (problem == null) {
      hasUnsentEntries = true;
      thread.execute(() -> attempt(() -> registry.register(entry)));
    }
  }

  @Override
  public void flush() {
    if (hasUnsentEntries) {
      hasUnsentEntries = false;
      ask(
          () -> {
            registry.flush();
            return true;
          },
          TIMEOUT);
    }
  }

  @Override
  public Optional<Placement> place(String job, StreamChoice choice, @Nullable FileOwner owner) {
    return require(job, () -> placer.place(job, choice, owner), TIMEOUT);
  }

  @Override
  public boolean awaitsChoice(ContainerPath container, StreamChoice choice) {
    return require(container.job(), () -> placer.awaitsChoice(container, choice), TIMEOUT);
  }

  @Override
  public NumberSet seenNumbers(StreamId stream, long source) {
    return require(stream, () -> placer.seenNumbers(stream, source), READING_TIMEOUT);
  }

  /** For a question that has no safe answer but the master's. Its refusal is passed on. */
  private <T> T require(Object subject, Supplier<T> question, Duration timeout) {
    refusals.values().removeIf(refusal -> refusal.expiry().hasPassed());
    Refusal known = refusals.get(subject);
    if (known != null) {
      throw known.reason();
    }
    Supplier<Supplier<T>> outcome =
        () -> {
          try {
            T answer = question.get();
            return () -> answer;
          } catch (LogloomException reason) {
            return () -> {
              refusals.put(subject, new Refusal(reason, Deadline.after(REFUSAL_KEPT)));
              throw reason;
            };
          }
        };
    return ask(outcome, timeout)
        .orElseThrow(() -> new LogloomException(LogloomException.UNAVAILABLE, NO_ANSWER))
        .get();
  }

  private <T> Optional<T> ask(Supplier<T> question, Duration timeout) {
    if (problem != null) {
      return Optional.empty();
    }
    return CompletableFuture.supplyAsync(() -> Optional.of(question.get()), thread)
        .orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS)
        .exceptionally(
            failure -> {
              problem = NO_ANSWER;
              return Optional.empty();
            })
        .join();
  }

  private void exchange() {
    quotas.refresh();
    attempt(
        () -> {
          publisher = kept(PUBLISHER, publisher, master.get("/v3/publisher", new Query()));
          String route = "/v3/agents/reports/" + positions.agentId(host);
          savedPaths = kept(PATHS, savedPaths, master.post(route, queryOf(report)));
          paths = savedPaths.as(AgentPaths.class).paths();
          registry.flush();
          problem = null;
        });
  }

  private void attempt(IORunnable call) {
    try {
      call.run();
    } catch (LogloomException | IOException e) {
      problem = String.valueOf(e.getMessage());
    }
  }

  private JsonObject kept(String name, @Nullable JsonObject old, JsonObject answer)
      throws IOException {
    if (old == null || !old.toString().equals(answer.toString())) {
      positions.write(name, answer.toString());
    }
    return answer;
  }

  private Query queryOf(Report state) {
    return new Query()
        .add("host", host)
        .add("pid", ProcessHandle.current().pid())
        .add("files", state.files())
        .add("unsentBytes", state.unsentBytes())
        .addAll(
            "problem",
            state.problems().stream()
                .limit(MAX_PROBLEMS)
                .map(text -> text.substring(0, Math.min(text.length(), MAX_PROBLEM_LENGTH)))
                .toList());
  }

  @Override
  public void close() {
    thread.shutdownNow();
  }
}
