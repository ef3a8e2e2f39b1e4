package io.logloom.client;

import static io.logloom.client.Query.segment;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Logloom's own services, such as {@value #SAVER}, and the state of programs. */
public final class Services {
  public static final String SAVER = "log.saver";
  public static final String COLLECTOR = "collector";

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
    return master.get(ROOT, new Query()).objects(MasterClient.ITEMS).stream()
        .map(
            json ->
                new Service(
                    json.text("name"),
                    json.text("description"),
                    json.text("status").equals("OK"),
                    (int) json.number("min"),
                    (int) json.number("max"),
                    instancesIn(json)))
        .toList();
  }

  /** {@code OK} or {@code NOTOK} for each service. This answers also while ZooKeeper is down. */
  public Map<String, String> statuses() {
    return master.get(ROOT + "/status", new Query()).textMap();
  }

  public boolean isOk(String service) {
    return master.get(path(service, "status"), new Query()).text("status").equals("OK");
  }

  public List<Container> containers(String service) {
    return master.get(path(service, "live-info"), new Query()).objects("containers").stream()
        .map(
            json ->
                new Container(
                    (int) json.number("instance"),
                    json.optionalText("container"),
                    json.text("host")))
        .toList();
  }

  public Instances instances(String service) {
    return instancesIn(master.get(path(service, "instances"), new Query()));
  }

  /** With {@code wait}, returns once that many run. */
  public Instances scale(String service, long count, boolean wait) {
    byte[] body = ("{\"instances\":" + count + "}").getBytes(UTF_8);
    return instancesIn(
        master.put(
            path(service, "instances"), new Query().add("wait", wait), out -> out.write(body)));
  }

  /** Restarts the instances one at a time, and returns once they are back. */
  public Instances restart(String service) {
    return instancesIn(master.post(path(service, "restart"), new Query()));
  }

  public Instances restart(String service, int instance) {
    return instancesIn(
        master.post(path(service, "instances/" + instance + "/restart"), new Query()));
  }

  /** {@code STARTING}, {@code RUNNING} or {@code STOPPED}; nothing if it was never launched. */
  public Optional<String> programStatus(String namespace, String application, String program) {
    String path =
        "/v3/namespaces/%s/apps/%s/services/%s/status"
            .formatted(segment(namespace), segment(application), segment(program));
    return master.find(path, new Query()).map(answer -> answer.text("status"));
  }

  private static String path(String service, String rest) {
    return ROOT + "/" + segment(service) + "/" + rest;
  }

  private static Instances instancesIn(JsonObject json) {
    return new Instances((int) json.number("provisioned"), (int) json.number("requested"));
  }
}
