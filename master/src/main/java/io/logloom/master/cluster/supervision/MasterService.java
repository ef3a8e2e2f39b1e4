package io.logloom.master.cluster.supervision;

import io.logloom.client.api.ClusterApi.Container;
import io.logloom.client.api.Status;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.Leadership;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;

/** The masters. Admins start and stop them on their hosts, so the API only shows them. */
public final class MasterService implements ManagedService {
  private final Coordination coordination;

  public MasterService(Coordination coordination) {
    this.coordination = coordination;
  }

  @Override
  public String name() {
    return "master";
  }

  @Override
  public String description() {
    return "Supervises the savers, launches programs, and serves logs and metrics.";
  }

  @Override
  public Status.Health health() {
    return coordination.client().getZookeeperClient().isConnected()
        ? Status.Health.OK
        : Status.Health.NOTOK;
  }

  @Override
  public Size size() throws IOException {
    int count = instances().size();
    return new Size(count, count, count, count);
  }

  @Override
  public List<Container> instances() throws IOException {
    List<Container> masters = new ArrayList<>();
    for (String url : Leadership.candidates(coordination)) {
      String host = URI.create(url).getHost();
      masters.add(new Container(CONTAINER_TYPE, name(), masters.size(), null, host, null, null));
    }
    return masters;
  }

  @Override
  public void scale(long count, boolean wait) throws IOException {
    if (count != size().requested()) {
      throw onItsHost("start' or 'logloom master stop");
    }
  }

  @Override
  public void restart(List<Integer> instances) {
    throw onItsHost("restart");
  }

  private static Refusal onItsHost(String command) {
    return new Refusal(
        "Masters do not run in YARN; use 'logloom master %s' on the host".formatted(command));
  }
}
