package io.logloom.runnables.collector;

import static io.logloom.http.AccessRule.PUBLIC;

import com.google.common.base.Throwables;
import com.google.common.io.Closer;
import com.google.common.net.HostAndPort;
import io.logloom.coordination.CollectorDirectory;
import io.logloom.coordination.Member;
import io.logloom.core.settings.AccessSettings;
import io.logloom.core.settings.CollectorSettings;
import io.logloom.core.settings.Setting;
import io.logloom.core.settings.Settings;
import io.logloom.http.ApiException;
import io.logloom.http.ApiServer;
import io.logloom.http.Endpoint;
import io.logloom.http.ReadAdmission;
import io.logloom.http.Response;
import io.logloom.http.Router;
import io.logloom.publish.SenderToken;
import io.logloom.runnables.collector.http.CollectorRoutes;
import io.logloom.runnables.collector.kafka.CollectorQuota;
import io.logloom.runnables.collector.syslog.SyslogServer;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.InstantSource;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One collector's endpoints and listeners. It serves once it has been told where to. */
public final class Collector implements Closeable {
  private final Settings settings;
  private final Member member;
  private final CollectorQuota quota;
  private final SyslogServer syslog;
  private final CollectorRoutes routes;
  private final Router.Guard guard;
  private final Closer servers = Closer.create();
  private final Closer announcement = Closer.create();
  private boolean listensForPulse;

  public Collector(Settings settings, Member member) {
    this.settings = settings;
    this.member = member;
    this.quota = new CollectorQuota(settings, InstantSource.system());
    this.syslog = new SyslogServer(settings, quota, member.host());
    this.routes = new CollectorRoutes(settings, quota);
    this.guard =
        settings.get(AccessSettings.ENABLED)
            ? servers.register(new TokenGuard(settings))
            : Router.Guard.OPEN;
  }

  /** Adds the collector's routes to another server, as the sandbox does. */
  public void addRoutes(Router router) {
    routes.addTo(router);
  }

  /** Takes HTTP posts on a port of its own, and returns where. 0 is any free port. */
  public synchronized URI listenForHttp(int port) throws IOException {
    Router router = new Router(routes.countingRefusals(guard));
    addRoutes(router);
    return serve(router, Endpoint.ofCollector(settings, port), CollectorSettings.BIND_PORT);
  }

  private URI serve(Router router, Endpoint endpoint, Setting<?> setting) throws IOException {
    router.get("/ping", PUBLIC, request -> ping());
    try {
      URI url = servers.register(ApiServer.start(endpoint, router, ReadAdmission.NONE)).url();
      return endpoint.address().getAddress().isAnyLocalAddress()
          ? URI.create(
              url.getScheme() + "://" + HostAndPort.fromParts(member.host(), url.getPort()))
          : url;
    } catch (IOException e) {
      throw new IOException(
          "Cannot listen on %s:%d (%s); check %s and %s"
              .formatted(
                  endpoint.address().getHostString(),
                  endpoint.address().getPort(),
                  Throwables.getRootCause(e).getMessage(),
                  CollectorSettings.BIND_ADDRESS.key(),
                  setting.key()),
          e);
    }
  }

  /** Opens those of the configured listeners for syslog and Pulse that are not open yet. */
  public synchronized void listenWithoutTokens() throws IOException {
    syslog.listen();
    Optional<Integer> port = settings.get(CollectorSettings.PULSE_PORT);
    if (port.isPresent() && !listensForPulse) {
      String namespace = settings.get(CollectorSettings.PULSE_NAMESPACE);
      Router router =
          new Router(
              routes.countingRefusals(
                  new PulseGuard(settings.get(CollectorSettings.PULSE_SENDERS), namespace)));
      routes.addPulseTo(router, namespace);
      // These clients have neither tokens nor TLS.
      InetSocketAddress address =
          new InetSocketAddress(settings.get(CollectorSettings.BIND_ADDRESS), port.get());
      serve(router, Endpoint.plain(address), CollectorSettings.PULSE_PORT);
      listensForPulse = true;
    }
  }

  /** Keeps this collector in the directory, from which masters tell publishers and admins. */
  public synchronized void announce(Supplier<URI> url) {
    announcement.register(
        new CollectorRegistration(settings, member, () -> describe(url.get()), quota::use));
  }

  /** For a load balancer, which should skip a collector that cannot reach Kafka. */
  private Response ping() {
    Optional<String> problem = routes.problem();
    if (problem.isPresent()) {
      throw ApiException.unavailable(problem.get());
    }
    return Response.text("OK.\n");
  }

  private CollectorDirectory.Entry describe(URI own) {
    String url = settings.get(CollectorSettings.PROXY_URL).orElse(own).toString();
    return new CollectorDirectory.Entry(
        url,
        member.container() == null ? null : member.instance(),
        member.container(),
        member.host(),
        member.pid(),
        syslog.listeners(),
        routes.events() + syslog.events(),
        routes.refusedRequests() + syslog.refusals(),
        syslog.droppedEvents(),
        Stream.of(routes.problem(), syslog.problem(), tokenProblem(settings, url))
            .flatMap(Optional::stream)
            .toList());
  }

  /** Why Logloom's own senders cannot use a collector at this URL. */
  public static Optional<String> tokenProblem(Settings settings, String url) {
    return settings.get(AccessSettings.ENABLED) && !SenderToken.isPrivate(url)
        ? Optional.of(
            "Logloom's senders send no token in clear to another host; set %s or %s"
                .formatted(CollectorSettings.HTTP_TLS.key(), CollectorSettings.PROXY_URL.key()))
        : Optional.empty();
  }

  /** Leaves the directory, and waits a limited time until Kafka has what was taken. */
  @Override
  public synchronized void close() throws IOException {
    try (servers;
        quota;
        syslog;
        routes) {
      announcement.close();
    }
  }
}
