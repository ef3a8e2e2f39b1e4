package io.logloom.master.api.programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.Quotas;
import io.logloom.coordination.levels.DesiredLevels;
import io.logloom.core.event.Scope;
import io.logloom.http.Request;
import io.logloom.http.Response;
import io.logloom.record.StreamId;
import io.logloom.record.YarnId;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.zookeeper.data.Stat;
import org.jspecify.annotations.Nullable;

/**
 * The JVMs that Logloom did not launch, and that poll this master for their levels. A JVM gets the
 * levels of its stream, and those of its YARN application override them. Any writer can claim an
 * application's id, so an application's levels are kept apart by namespace and application name.
 */
final class AttachedJvms {
  /** They ask every 5 seconds. One that has missed three polls is taken to be gone. */
  static final Duration PRESENCE = Duration.ofSeconds(20);

  /** Nobody tells us when a job ends, so its levels go once they are this old and unused. */
  private static final Duration UNUSED_LEVELS_KEPT = Duration.ofDays(7);

  private static final String CLAIMED_BY = "@";
  private static final int MAX_REMEMBERED = 100_000;

  /** JVMs that have the same levels. */
  record Group(StreamId stream, @Nullable String application) {
    static Group of(Request request) {
      return new Group(
          request.required("stream", StreamId::parse),
          request.optional("application", AttachedJvms::applicationId).orElse(null));
    }

    /** Where a change for the group goes. */
    DesiredLevels levels() {
      return application == null
          ? DesiredLevels.ofStream(stream)
          : DesiredLevels.ofYarnApplication(
              application + CLAIMED_BY + URLEncoder.encode(reach().toString(), UTF_8));
    }

    /** All that a change for the group can affect. */
    Scope reach() {
      return new Scope(
          stream.namespace(), stream.application(), application == null ? stream.program() : null);
    }
  }

  private final Coordination coordination;
  private final Quotas quotas;
  private final InstantSource clock;
  private final Cache<Group, Boolean> present =
      CacheBuilder.newBuilder().expireAfterWrite(PRESENCE).maximumSize(MAX_REMEMBERED).build();

  /** Spares ZooKeeper the same question from each of a job's containers. */
  private final Cache<Group, Map<String, String>> answers =
      CacheBuilder.newBuilder()
          .expireAfterWrite(Duration.ofSeconds(1))
          .maximumSize(MAX_REMEMBERED)
          .build();

  AttachedJvms(Coordination coordination, InstantSource clock) {
    this.clock = clock;
    this.coordination = coordination;
    this.quotas = new Quotas(coordination);
  }

  /** Answers a JVM with a level for each logger that has one. */
  Response currentLevels(Request request) throws IOException {
    Group group = Group.of(request);
    present.put(group, true);
    Map<String, String> levels = answers.getIfPresent(group);
    if (levels == null) {
      levels = read(group);
      answers.put(group, levels);
    }
    // Only on request, since a JVM of 0.1.0 would take it for a logger.
    return Response.json(
        request.flag("quota")
            ? quotas.recent().addTo(levels, group.stream().namespace(), clock.millis())
            : levels);
  }

  /** The groups that a stream or a YARN application id names, in the order of their streams. */
  List<Group> named(String target) {
    return present.asMap().keySet().stream()
        .map(group -> target.equals(group.application()) ? group : new Group(group.stream(), null))
        .filter(group -> group.application() != null || target.equals(group.stream().toString()))
        .distinct()
        .sorted(Comparator.comparing(Group::stream))
        .toList();
  }

  void forgetEndedApplications() throws IOException {
    long oldest = clock.millis() - UNUSED_LEVELS_KEPT.toMillis();
    for (String claim : DesiredLevels.yarnApplications(coordination)) {
      String application = claim.split(CLAIMED_BY, 2)[0];
      DesiredLevels levels = DesiredLevels.ofYarnApplication(claim);
      Stat stat = coordination.call(zk -> zk.checkExists().forPath(levels.path()));
      if (stat != null && stat.getMtime() < oldest && named(application).isEmpty()) {
        levels.forget(coordination);
      }
    }
  }

  private Map<String, String> read(Group group) throws IOException {
    List<Group> widestFirst =
        group.application() == null
            ? List.of(group)
            : List.of(new Group(group.stream(), null), group);
    Map<String, String> levels = new TreeMap<>();
    for (Group layer : widestFirst) {
      layer
          .levels()
          .read(coordination)
          .at(clock.millis())
          .forEach((logger, change) -> levels.put(logger, change.level().name()));
    }
    return levels;
  }

  private static String applicationId(String text) {
    if (!YarnId.isApplication(text)) {
      throw new IllegalArgumentException("Expected a YARN application id, got '" + text + "'");
    }
    return text;
  }
}
