package io.logloom.master.cdap;

import static io.logloom.http.Parameter.text;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.logloom.client.api.ClusterApi.StatusWord;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.levels.DesiredLevels;
import io.logloom.coordination.levels.LevelChanges;
import io.logloom.coordination.levels.LoggerLevel;
import io.logloom.coordination.levels.Threshold;
import io.logloom.http.AccessRule;
import io.logloom.http.ApiException;
import io.logloom.http.Parameter;
import io.logloom.http.Payload;
import io.logloom.http.Request;
import io.logloom.http.Response;
import io.logloom.http.Right;
import io.logloom.http.Route;
import io.logloom.http.Router;
import io.logloom.master.api.ApiTags;
import io.logloom.master.api.Parameters;
import io.logloom.master.cluster.programs.RunHistory;
import io.logloom.master.cluster.programs.RunStatus;
import io.logloom.record.StreamId;
import io.logloom.runnables.program.Run;
import io.logloom.runnables.service.SystemService;
import java.io.IOException;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** CDAP's routes for a program's status, and for the log levels of runs and services. */
public final class CdapProgramRoutes {
  private static final Logger LOG = LoggerFactory.getLogger(CdapProgramRoutes.class);

  private static final String LEVELS_EXAMPLE = "{\"com.shop\":\"DEBUG\",\"ROOT\":null}";

  /** Whose levels a request is about: nobody's, where a run has ended. */
  private interface Subject {
    Optional<DesiredLevels> of(Request request) throws IOException;
  }

  private final Coordination coordination;
  private final RunHistory history;
  private final InstantSource clock;

  public CdapProgramRoutes(Coordination coordination, RunHistory history, InstantSource clock) {
    this.coordination = coordination;
    this.history = history;
    this.clock = clock;
  }

  public void addRoutes(Router router) {
    Router api = router.tagged(ApiTags.CDAP_LOGS).explained();
    AccessRule controller =
        ProgramPath.onProgram(Right.OPERATE).or(ProgramPath.onProgram(Right.RUN));
    AccessRule viewer = ProgramPath.onProgram(Right.READ).or(controller);
    api.get(ProgramPath.PROGRAM + "/status", viewer, StatusWord.class, this::status)
        .about("getProgramStatus", "Whether a program that Logloom has launched is running")
        .with(ProgramPath.PARAMETERS);
    addLevelRoutes(api, "Run", ProgramPath.RUN, controller, this::ofRun)
        .forEach(route -> route.with(ProgramPath.PARAMETERS));
    Parameter version = text("version").about("Has no effect.");
    addLevelRoutes(api, "VersionedRun", ProgramPath.VERSIONED_RUN, controller, this::ofRun)
        .forEach(route -> route.with(ProgramPath.PARAMETERS).with(version).deprecated());
    AccessRule operator = ProgramPath.onService(Right.OPERATE);
    addLevelRoutes(api, "Service", ProgramPath.SERVICE, operator, CdapProgramRoutes::ofService)
        .forEach(route -> route.with(Parameters.SERVICE));
  }

  private List<Route> addLevelRoutes(
      Router api, String kind, String path, AccessRule rule, Subject subject) {
    Router.Handler set = request -> change(subject.of(request), setting(request));
    Router.Handler reset = request -> change(subject.of(request), resetting(request));
    return List.of(
        api.put(path + "/loglevels", rule, set)
            .about("set" + kind + "Levels", "Sets levels by logger; null resets one")
            .accepts(Payload.json(Payload.mapOf(String.class))),
        api.post(path + "/resetloglevels", rule, reset)
            .about("reset" + kind + "Levels", "Resets these loggers, or all")
            .accepts(String[].class));
  }

  private StatusWord status(Request request) throws IOException {
    StreamId stream = ProgramPath.of(request).stream();
    List<Run.State> states =
        history.list(run -> run.stream().equals(stream), 1).stream()
            .map(RunStatus::status)
            .toList();
    if (states.isEmpty()) {
      throw ApiException.notFound("Logloom has launched no run of " + stream);
    }
    String notRunning = states.contains(Run.State.PENDING) ? "STARTING" : "STOPPED";
    return new StatusWord(states.contains(Run.State.RUNNING) ? "RUNNING" : notRunning);
  }

  private Optional<DesiredLevels> ofRun(Request request) throws IOException {
    ProgramPath program = ProgramPath.of(request);
    String id = request.path("run");
    RunStatus run = history.status(program.stream(), id).orElseThrow(() -> program.noRun(id));
    if (!program.type().matches("services|workers")) {
      throw new IllegalArgumentException(
          "Levels are changed through the types services and workers, not " + program.type());
    }
    return run.status().isFinal() ? Optional.empty() : Optional.of(DesiredLevels.ofRun(id));
  }

  private static Optional<DesiredLevels> ofService(Request request) {
    String name = request.path("service");
    List<String> present =
        Arrays.stream(SystemService.values()).map(service -> service.stream().program()).toList();
    return Optional.of(
        SystemService.named(name)
            .orElseThrow(() -> MonitorRoutes.noService(name, present))
            .levels());
  }

  private UnaryOperator<LevelChanges> setting(Request request) throws IOException {
    ObjectNode body =
        request
            .json(new TypeReference<ObjectNode>() {}, LEVELS_EXAMPLE)
            .orElseThrow(
                () -> new IllegalArgumentException("The body must look like " + LEVELS_EXAMPLE));
    Map<String, Threshold> levels = new TreeMap<>();
    List<String> reset = new ArrayList<>();
    for (Map.Entry<String, JsonNode> entry : body.properties()) {
      String logger = LoggerLevel.loggerName(entry.getKey());
      if (entry.getValue().isNull()) {
        reset.add(logger);
      } else {
        levels.put(logger, Threshold.parse(entry.getValue().asText()));
      }
    }
    return changes ->
        (reset.isEmpty() ? changes : changes.without(reset)).with(levels, null, clock.millis());
  }

  private static UnaryOperator<LevelChanges> resetting(Request request) throws IOException {
    List<String> loggers =
        request
            .json(new TypeReference<List<String>>() {}, "[\"com.shop\"]")
            .orElse(List.of())
            .stream()
            .map(LoggerLevel::loggerName)
            .toList();
    return changes -> changes.without(loggers);
  }

  private Response change(Optional<DesiredLevels> levels, UnaryOperator<LevelChanges> change)
      throws IOException {
    if (levels.isPresent()) {
      levels.get().update(coordination, change);
      LOG.info("Changed the log levels in {}", levels.get().path());
    }
    return Response.json(Map.of());
  }
}
