package io.logloom.master.savers;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.logloom.coordination.Assignment;
import io.logloom.coordination.Assignments;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.Member;
import io.logloom.coordination.Members;
import io.logloom.core.Json;
import io.logloom.core.kafka.Topic;
import io.logloom.core.settings.SaverSettings;
import io.logloom.core.settings.Settings;
import io.logloom.runnables.http.ApiException;
import io.logloom.runnables.http.ErrorCode;
import io.logloom.runnables.http.Request;
import io.logloom.runnables.http.Response;
import io.logloom.runnables.http.Router;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.BiPredicate;

/** CDAP's routes for scaling and restarting the savers. Any master serves them. */
public final class SaverRoutes {
  private static final String SERVICE = "/v3/system/services/log.saver";
  private static final int MAX_BODY_BYTES = 4_096;
  private static final Duration POLL = Duration.ofMillis(200);

  /** How long a request waits with no saver coming or going. */
  private static final Duration STALL_LIMIT = Duration.ofMinutes(3);

  record Instances(int provisioned, int requested) {}

  private final Settings settings;
  private final Coordination coordination;
  private final Topic topic;
  private final SaverSupervisor supervisor;
  private final SaverRequests requests;
  private final Members members;

  public SaverRoutes(
      Settings settings, Coordination coordination, Topic topic, SaverSupervisor supervisor) {
    this.settings = settings;
    this.coordination = coordination;
    this.topic = topic;
    this.supervisor = supervisor;
    this.requests = new SaverRequests(settings, coordination);
    this.members = new Members(coordination);
  }

  public void addRoutes(Router router) {
    router.get(SERVICE + "/instances", request -> instances());
    router.add("PUT", SERVICE + "/instances", this::scale);
    router.post(SERVICE + "/restart", request -> restart(members.current()));
    router.post(SERVICE + "/instances/{n}/restart", request -> restart(saver(request.path("n"))));
  }

  private Response instances() throws IOException {
    return Response.json(new Instances(members.current().size(), supervisor.requested()));
  }

  private Response scale(Request request) throws IOException, InterruptedException {
    boolean wait = request.flag("wait");
    int count = checkedCount(instancesIn(request));
    requests.change(desired -> desired.scaledTo(count));
    if (wait) {
      await((desired, savers) -> savers.size() == desired.requested());
    }
    return instances();
  }

  private static JsonNode instancesIn(Request request) throws IOException {
    String mistake = "The body must look like {\"instances\":3}";
    try {
      JsonNode instances = Json.MAPPER.readTree(request.body(MAX_BODY_BYTES)).get("instances");
      if (instances == null) {
        throw new ApiException(ErrorCode.BAD_REQUEST, mistake);
      }
      return instances;
    } catch (JsonProcessingException e) {
      throw new ApiException(ErrorCode.BAD_REQUEST, mistake, e);
    }
  }

  private int checkedCount(JsonNode count) throws IOException {
    int partitions = topic.state().partitions();
    int most = SaverSettings.mostInstances(settings, partitions);
    if (!count.isInt() || count.intValue() < 1 || count.intValue() > most) {
      String limit =
          most < partitions ? SaverSettings.MAX_INSTANCES.key() : "the topic's partition count";
      throw new ApiException(
          ErrorCode.BAD_REQUEST,
          "The number of savers must be from 1 to %d (%s), got %s".formatted(most, limit, count));
    }
    return count.intValue();
  }

  private List<Member> saver(String instance) throws IOException {
    int requested = supervisor.requested();
    if (!instance.matches("\\d{1,9}") || Integer.parseInt(instance) >= requested) {
      throw new ApiException(
          ErrorCode.BAD_REQUEST,
          "The instance must be from 0 to %d, got '%s'".formatted(requested - 1, instance));
    }
    int wanted = Integer.parseInt(instance);
    return members.current().stream().filter(saver -> saver.instance() == wanted).toList();
  }

  private Response restart(List<Member> savers) throws IOException, InterruptedException {
    if (savers.isEmpty()) {
      throw unavailable("There is no running saver to restart");
    }
    requests.change(desired -> desired.restarting(savers));
    await((desired, current) -> Collections.disjoint(desired.restarts(), savers));
    return instances();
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
