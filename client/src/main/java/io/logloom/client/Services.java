package io.logloom.client;

import static io.logloom.client.Query.segment;

import io.logloom.client.api.ClusterApi;
import io.logloom.client.api.ClusterApi.LiveInfo;
import io.logloom.client.api.ClusterApi.StatusWord;
import io.logloom.client.api.Status;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Logloom's own services, such as {@value #SAVER}, and the state of programs. */
public final class Services {
  public static final String SAVER = "log.saver";
  public static final String COLLECTOR = "collector";
  public static final String HARVESTER = "harvester";

  private static final String ROOT = "/v3/system/services";

  private final MasterClient master;

  /** A service; it can have from {@code min} to {@code max} instances. */
  public record Service(
      String name, String description, boolean ok, int min, int max, Instances instances) {}

  /** How many instances run, and how many should. */
  public record Instances(int provisioned, int requested) {}

  /** One running instance. It has no container outside YARN. */
  public record Container(int instance, Optional<String> id, String host) {}

  Services(MasterClient master) {
    this.master = master;
  }

  public List<Service> list() {
    return master.get(ROOT, new Query()).asListOf(ClusterApi.Service.class).stream()
        .map(
            each ->
                new Service(
                    each.name(),
                    each.description(),
                    each.status() == Status.Health.OK,
                    each.min(),
                    each.max(),
                    new Instances(each.provisioned(), each.requested())))
        .toList();
  }

  /** {@code OK} or {@code NOTOK} for each service. This answers also while ZooKeeper is down. */
  public Map<String, String> statuses() {
    return master.get(ROOT + "/status", new Query()).textMap();
  }

  public boolean isOk(String service) {
    return master.get(path(service, "status"), new Query(), StatusWord.class).status().equals("OK");
  }

  public List<Container> containers(String service) {
    LiveInfo live = master.get(path(service, "live-info"), new Query(), LiveInfo.class);
    return live.containers().stream()
        .map(one -> new Container(one.instance(), Optional.ofNullable(one.container()), one.host()))
        .toList();
  }

  public Instances instances(String service) {
    return master.get(path(service, "instances"), new Query(), Instances.class);
  }

  /** With {@code wait}, returns once that many run. */
  public Instances scale(String service, long count, boolean wait) {
    MasterClient.Upload body = MasterClient.Upload.json(new ClusterApi.Scale(count));
    return master
        .put(path(service, "instances"), new Query().add("wait", wait), body)
        .as(Instances.class);
  }

  /** Restarts the instances one at a time, and returns once they are back. */
  public Instances restart(String service) {
    return master.post(path(service, "restart"), new Query(), Instances.class);
  }

  public Instances restart(String service, int instance) {
    return master.post(
        path(service, "instances/" + instance + "/restart"), new Query(), Instances.class);
  }

  /** {@code STARTING}, {@code RUNNING} or {@code STOPPED}; nothing if it was never launched. */
  public Optional<String> programStatus(String namespace, String application, String program) {
    String path =
        "/v3/namespaces/%s/apps/%s/services/%s/status"
            .formatted(segment(namespace), segment(application), segment(program));
    return master.find(path, new Query()).map(answer -> answer.as(StatusWord.class).status());
  }

  private static String path(String service, String rest) {
    return ROOT + "/" + segment(service) + "/" + rest;
  }
}
