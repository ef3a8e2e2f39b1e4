package io.logloom.master.cdap;

import static io.logloom.http.AccessRule.PUBLIC;
import static io.logloom.http.AccessRule.SIGNED_IN;
import static io.logloom.http.Parameter.flag;
import static io.logloom.http.Parameter.integer;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Maps;
import io.logloom.client.Services.Instances;
import io.logloom.client.api.ClusterApi;
import io.logloom.client.api.ClusterApi.Container;
import io.logloom.client.api.ClusterApi.LiveInfo;
import io.logloom.client.api.ClusterApi.Service;
import io.logloom.client.api.ClusterApi.StatusWord;
import io.logloom.client.api.Status;
import io.logloom.coordination.Coordination;
import io.logloom.http.ApiException;
import io.logloom.http.ErrorCode;
import io.logloom.http.Payload;
import io.logloom.http.Request;
import io.logloom.http.Response;
import io.logloom.http.Router;
import io.logloom.master.api.ApiTags;
import io.logloom.master.api.Parameters;
import io.logloom.master.api.Rights;
import io.logloom.master.cluster.supervision.ManagedService;
import java.io.IOException;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** {@code /v3/system/services}. Any master serves these routes. */
public final class MonitorRoutes {
  private static final String ALL = "/v3/system/services";
  private static final String ONE = ALL + "/{service}";
  private static final String SCALE_EXAMPLE = "{\"instances\":3}";

  /** CDAP's services that Logloom does without, which its API calls disabled. */
  private static final Set<String> DISABLED =
      Set.of(
          "appfabric",
          "appfabric.processor",
          "dataset.executor",
          "messaging.service",
          "metadata.service",
          "metrics",
          "runtime",
          "transaction");

  /** The latest restart that was asked for and is over, as its znode and the API have it. */
  record Restart(
      List<Integer> instanceIds,
      String serviceName,
      long startTimeInMs,
      long endTimeInMs,
      String status) {}

  private final Coordination coordination;
  private final InstantSource clock;
  private final SortedMap<String, ManagedService> services;

  public MonitorRoutes(
      Coordination coordination, List<ManagedService> services, InstantSource clock) {
    this.clock = clock;
    this.coordination = coordination;
    this.services = new TreeMap<>(Maps.uniqueIndex(services, ManagedService::name));
  }

  /** The answer to a request for a service that is not among those {@code present}. */
  public static ApiException noService(String name, Collection<String> present) {
    return new ApiException(
        DISABLED.contains(name) ? ErrorCode.FORBIDDEN : ErrorCode.NOT_FOUND,
        "Logloom has no service '%s'; it has %s".formatted(name, String.join(", ", present)));
  }

  public void addRoutes(Router router) {
    Router api = router.tagged(ApiTags.SERVICES);
    api.get("/ping", PUBLIC, request -> Response.text("OK.\n"))
        .about("ping", "Answers if the server runs")
        .answers(Payload.TEXT);
    api.get("/status", PUBLIC, request -> Response.text("OK"))
        .about("routerStatus", "Answers if the server runs")
        .answers(Payload.TEXT);
    api.get(ALL, Rights.OBSERVER, request -> list())
        .about("listServices", "The services, by name")
        .answers(Service[].class);
    api.get(
            ALL + "/status",
            SIGNED_IN,
            request -> Response.json(Maps.transformValues(services, ManagedService::health)))
        .about("getServiceStatuses", "Each service's status")
        .answers(Payload.json(Payload.mapOf(String.class)));
    api.get(ONE + "/status", SIGNED_IN, StatusWord.class, this::status)
        .about("getServiceStatus", "A service's status")
        .with(Parameters.SERVICE);
    api.get(ONE + "/instances", Rights.OBSERVER, Instances.class, this::instances)
        .about("getInstances", "How many instances run, and how many should")
        .with(Parameters.SERVICE);
    api.put(ONE + "/instances", Rights.OPERATOR, Instances.class, this::scale)
        .about("scale", "Sets the number of instances")
        .with(Parameters.SERVICE, flag("wait").about("Returns once they run."))
        .accepts(ClusterApi.Scale.class);
    api.post(ONE + "/restart", Rights.OPERATOR, Instances.class, this::restartAll)
        .about(
            "restartService",
            "Restarts the instances one at a time, and returns when they are back")
        .with(Parameters.SERVICE);
    api.post(
            ONE + "/instances/{instance}/restart",
            Rights.OPERATOR,
            Instances.class,
            this::restartOne)
        .about("restartInstance", "Restarts one instance, and returns when it is back")
        .with(Parameters.SERVICE, integer("instance"));
    api.get(ONE + "/latest-restart", Rights.OBSERVER, Restart.class, this::latestRestart)
        .about("getLatestRestart", "How the latest restart went")
        .with(Parameters.SERVICE);
    api.get(ONE + "/live-info", Rights.OBSERVER, LiveInfo.class, this::liveInfo)
        .about("getLiveInfo", "The running instances")
        .with(Parameters.SERVICE);
  }

  private ManagedService service(Request request) {
    ManagedService service = services.get(request.path("service"));
    if (service == null) {
      throw noService(request.path("service"), services.keySet());
    }
    return service;
  }

  private Response list() throws IOException {
    List<Service> listed = new ArrayList<>();
    for (ManagedService each : services.values()) {
      ManagedService.Size size = each.size();
      // 'logs' says whether a service's logs can be read, and every service ships its own.
      listed.add(
          new Service(
              each.name(),
              each.description(),
              each.health(),
              Status.Health.OK,
              size.min(),
              size.max(),
              size.requested(),
              size.provisioned()));
    }
    return Response.json(listed);
  }

  private StatusWord status(Request request) {
    return new StatusWord(service(request).health().name());
  }

  private LiveInfo liveInfo(Request request) throws IOException {
    return new LiveInfo(service(request).instances());
  }

  private Instances instances(Request request) throws IOException {
    ManagedService.Size size = service(request).size();
    return new Instances(size.provisioned(), size.requested());
  }

  private Instances scale(Request request) throws IOException, InterruptedException {
    ManagedService service = service(request);
    boolean wait = request.flag("wait");
    JsonNode count =
        request
            .json(new TypeReference<JsonNode>() {}, SCALE_EXAMPLE)
            .map(body -> body.path("instances"))
            .filter(number -> number.isIntegralNumber() && number.canConvertToLong())
            .orElseThrow(() -> ApiException.badRequest("The body must look like " + SCALE_EXAMPLE));
    try {
      service.scale(count.longValue(), wait);
    } catch (ManagedService.Refusal e) {
      throw failure(e);
    }
    return instances(request);
  }

  private Instances restartAll(Request request) throws IOException, InterruptedException {
    return restart(
        request, service(request).instances().stream().map(Container::instance).toList());
  }

  private Instances restartOne(Request request) throws IOException, InterruptedException {
    String instance = request.path("instance");
    int requested = service(request).size().requested();
    if (!instance.matches("\\d{1,9}") || Integer.parseInt(instance) >= requested) {
      throw ApiException.badRequest(
          "The instance must be from 0 to %d, got '%s'".formatted(requested - 1, instance));
    }
    return restart(request, List.of(Integer.parseInt(instance)));
  }

  private Instances restart(Request request, List<Integer> instances)
      throws IOException, InterruptedException {
    ManagedService service = service(request);
    long start = clock.millis();
    try {
      service.restart(instances);
    } catch (ManagedService.Refusal e) {
      if (e.isTemporary()) {
        remember(service, instances, start, "FAILURE");
      }
      throw failure(e);
    }
    remember(service, instances, start, "SUCCESS");
    return instances(request);
  }

  private static ApiException failure(ManagedService.Refusal refusal) {
    ErrorCode code = refusal.isTemporary() ? ErrorCode.UNAVAILABLE : ErrorCode.BAD_REQUEST;
    return new ApiException(code, String.valueOf(refusal.getMessage()), refusal);
  }

  private void remember(ManagedService service, List<Integer> instances, long start, String status)
      throws IOException {
    coordination.write(
        restartPath(service),
        new Restart(instances, service.name(), start, clock.millis(), status));
  }

  private Restart latestRestart(Request request) throws IOException {
    ManagedService service = service(request);
    return coordination
        .read(restartPath(service), Restart.class)
        .orElseThrow(() -> ApiException.notFound("Nobody has asked to restart " + service.name()));
  }

  private static String restartPath(ManagedService service) {
    return "/restarts/" + service.name();
  }
}
