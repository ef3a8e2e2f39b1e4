package io.logloom.coordination;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Where the live collectors listen, whether they run in YARN or by themselves. */
public final class CollectorDirectory {
  private static final String PATH = "/directory";

  /**
   * What a collector says about itself. Counts are since its start.
   *
   * @param instance null outside YARN, as is {@code container}
   * @param syslog its syslog listeners, such as {@code udp:514}
   * @param events those that Kafka has acknowledged
   * @param refusedRequests HTTP requests that were bad, or were asked to come again
   * @param droppedEvents syslog messages that are lost
   */
  public record Entry(
      String url,
      @Nullable Integer instance,
      @Nullable String container,
      String host,
      long pid,
      List<String> syslog,
      long events,
      long refusedRequests,
      long droppedEvents,
      List<String> problems) {}

  private final Coordination coordination;

  public CollectorDirectory(Coordination session) {
    this.coordination = session.of(Role.COLLECTOR);
  }

  /** Where the entries lie, below the installation's root. */
  static String path() {
    return "/" + Role.COLLECTOR + PATH;
  }

  /** Comma-separated. Programs cannot read the members, so killed collectors are not left out. */
  public String urls() throws IOException {
    return coordination.readChildren(PATH, Entry.class).values().stream()
        .map(Entry::url)
        .sorted()
        .distinct()
        .collect(Collectors.joining(","));
  }

  /** The entry lasts as long as the session. */
  public void publish(Member collector, Entry entry) throws IOException {
    coordination.writeEphemeral(PATH + "/" + collector.id(), entry);
  }

  /** By URL. A killed container is left out once the master knows, before its session ends. */
  public List<Entry> live() throws IOException {
    Set<String> places =
        new Members(coordination).current().stream().map(Member::place).collect(Collectors.toSet());
    return coordination.readChildren(PATH, Entry.class).values().stream()
        .filter(entry -> entry.container() == null || places.contains(entry.container()))
        .sorted(Comparator.comparing(Entry::url))
        .toList();
  }
}
