package io.logloom.master.savers;

import io.logloom.coordination.Assignment;
import io.logloom.coordination.Assignments;
import io.logloom.coordination.Checkpoints;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.Member;
import io.logloom.coordination.Members;
import io.logloom.core.kafka.Topic;
import io.logloom.core.settings.KafkaSettings;
import io.logloom.core.settings.SaverSettings;
import io.logloom.core.settings.Settings;
import io.logloom.master.services.ManagedService;
import io.logloom.runnables.http.ApiException;
import io.logloom.runnables.http.ErrorCode;
import io.logloom.runnables.service.SystemService;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Supplier;

/** Scales and restarts the savers. Any master may: it stores the request, and the leader acts. */
public final class SaverService implements ManagedService {
  private static final Duration POLL = Duration.ofMillis(200);

  /** How long a request waits with no saver coming or going. */
  private static final Duration STALL_LIMIT = Duration.ofMinutes(3);

  private final Settings settings;
  private final Coordination coordination;
  private final Topic topic;
  private final SaverSupervisor supervisor;
  private final Supplier<Status.Health> health;
  private final SaverRequests requests;
  private final Members members;

  public SaverService(
      Settings settings,
      Coordination coordination,
      Topic topic,
      SaverSupervisor supervisor,
      Supplier<Status.Health> health) {
    this.settings = settings;
    this.coordination = coordination;
    this.topic = topic;
    this.supervisor = supervisor;
    this.health = health;
    this.requests = new SaverRequests(settings, coordination);
    this.members = new Members(coordination);
  }

  @Override
  public String name() {
    return SystemService.LOG_SAVER.stream().program();
  }

  @Override
  public String description() {
    return "Saves the events that are in Kafka as files, and counts them.";
  }

  @Override
  public Status.Health health() {
    return health.get();
  }

  @Override
  public Size size() throws IOException {
    int most = SaverSettings.mostInstances(settings, partitions());
    return new Size(1, most, supervisor.requested(), members.current().size());
  }

  @Override
  public List<Instance> instances() throws IOException {
    return members.current().stream().map(this::describe).toList();
  }

  @Override
  public void scale(long count, boolean wait) throws IOException, InterruptedException {
    int partitions = topic.state().partitions();
    int most = SaverSettings.mostInstances(settings, partitions);
    if (count < 1 || count > most) {
      String limit =
          most < partitions ? SaverSettings.MAX_INSTANCES.key() : "the topic's partition count";
      throw new ApiException(
          ErrorCode.BAD_REQUEST,
          "The number of savers must be from 1 to %d (%s), got %s".formatted(most, limit, count));
    }
    requests.change(desired -> desired.scaledTo((int) count));
    if (wait) {
      await((desired, savers) -> savers.size() == desired.requested());
    }
  }

  @Override
  public void restart(List<Integer> instances) throws IOException, InterruptedException {
    List<Member> savers =
        members.current().stream().filter(saver -> instances.contains(saver.instance())).toList();
    if (savers.isEmpty()) {
      throw unavailable("There is no running saver to restart");
    }
    requests.change(desired -> desired.restarting(savers));
    await((desired, current) -> Collections.disjoint(desired.restarts(), savers));
  }

  /** By the checkpoints, so that the savers can be listed while Kafka is down. */
  private int partitions() throws IOException {
    int claimed = new Checkpoints(coordination).all().size();
    return claimed > 0 ? claimed : settings.get(KafkaSettings.PARTITIONS);
  }

  private Instance describe(Member saver) {
    boolean inYarn = saver.container() != null;
    return new Instance(
        saver.instance(),
        saver.container(),
        saver.host(),
        inYarn ? settings.get(SaverSettings.MEMORY_MB) : null,
        inYarn ? settings.get(SaverSettings.CORES) : null);
  }

  /** Returns once the condition holds and the partitions are divided among those savers. */
  private void await(BiPredicate<Desired, List<Member>> condition)
      throws IOException, InterruptedException {
    List<Integer> before = List.of();
    long progressAt = System.nanoTime();
    while (true) {
      Desired desired = requests.current();
      List<Member> savers = members.current();
      List<Assignment.Share> shares = new Assignments(coordination).current().shares();
      if (condition.test(desired, savers)
          && shares.stream().map(Assignment.Share::saver).toList().equals(savers)) {
        return;
      }
      List<Integer> progress = List.of(savers.size(), desired.restarts().size());
      if (!progress.equals(before)) {
        before = progress;
        progressAt = System.nanoTime();
      } else if (System.nanoTime() - progressAt > STALL_LIMIT.toNanos()) {
        throw unavailable(
            "The request stands, but nothing has moved for %d minutes (%d savers running, %d requested)"
                .formatted(STALL_LIMIT.toMinutes(), savers.size(), desired.requested()));
      }
      Thread.sleep(POLL.toMillis());
    }
  }

  private ApiException unavailable(String what) throws IOException {
    List<String> problems = supervisor.problems();
    return new ApiException(
        ErrorCode.UNAVAILABLE,
        problems.isEmpty()
            ? what + "; see 'logloom status'"
            : what + ": " + String.join("; ", problems));
  }
}
