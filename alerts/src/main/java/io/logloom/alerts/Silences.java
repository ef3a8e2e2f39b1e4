package io.logloom.alerts;

import com.google.common.base.CharMatcher;
import io.logloom.alerts.rules.Rule;
import io.logloom.alerts.rules.RuleSet;
import io.logloom.client.api.AlertsApi.Silence;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.Znode;
import io.logloom.core.event.IsoTimeWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The silences, which suppress notifications for a time. Any master may change them. */
final class Silences {
  private static final Logger LOG = LoggerFactory.getLogger(Silences.class);
  private static final int MAX_SILENCES = 200;

  /** The znode's content. */
  record Stored(List<Silence> silences) {}

  /** The silences that have not expired, and the applications in Pulse's file of silenced ones. */
  record InForce(List<Silence> silences, Set<String> applications) {
    boolean cover(Rule rule, @Nullable String group) {
      return applications.contains(rule.application().name())
          || silences.stream()
              .filter(silence -> silence.group() == null || silence.group().equals(group))
              .anyMatch(silence -> RuleSet.names(silence.target(), rule));
    }
  }

  private final Znode<Stored> znode;
  private final Optional<Path> applicationsFile;

  Silences(Coordination coordination, Optional<Path> applicationsFile) {
    this.znode = new Znode<>(coordination, "/alerts/silences", new Stored(List.of()));
    this.applicationsFile = applicationsFile;
  }

  InForce inForce(long now) throws IOException {
    List<Silence> stored = znode.read().silences();
    return new InForce(unexpired(stored, now).toList(), silencedApplications());
  }

  Silence add(
      String target, @Nullable String group, Duration length, @Nullable String comment, long now)
      throws IOException {
    Silence silence =
        new Silence(
            UUID.randomUUID().toString().substring(0, 8),
            target,
            group,
            IsoTimeWriter.format(now + length.toMillis()),
            IsoTimeWriter.format(now),
            comment);
    change(
        now,
        others ->
            Stream.concat(others.filter(other -> !other.equals(silence)), Stream.of(silence)));
    return silence;
  }

  Optional<Silence> remove(String id, long now) throws IOException {
    Optional<Silence> found =
        inForce(now).silences().stream().filter(silence -> silence.id().equals(id)).findFirst();
    change(now, all -> all.filter(silence -> !silence.id().equals(id)));
    return found;
  }

  private void change(long now, UnaryOperator<Stream<Silence>> change) throws IOException {
    znode.update(
        stored -> {
          List<Silence> next = change.apply(unexpired(stored.silences(), now)).toList();
          if (next.size() > MAX_SILENCES) {
            throw new IllegalArgumentException(
                "There can be %d silences at most; silence an application instead"
                    .formatted(MAX_SILENCES));
          }
          return new Stored(next);
        });
  }

  private static Stream<Silence> unexpired(List<Silence> silences, long now) {
    return silences.stream().filter(silence -> Instant.parse(silence.until()).toEpochMilli() > now);
  }

  /** An unreadable file silences nothing: too many notifications are better than too few. */
  private Set<String> silencedApplications() {
    if (applicationsFile.filter(Files::exists).isEmpty()) {
      return Set.of();
    }
    try {
      CharMatcher padding = CharMatcher.whitespace().or(CharMatcher.is('\uFEFF'));
      return Files.readAllLines(applicationsFile.get()).stream()
          .map(padding::trimFrom)
          .collect(Collectors.toSet());
    } catch (IOException e) {
      LOG.warn("Cannot read {}: {}", applicationsFile.get(), e.toString());
      return Set.of();
    }
  }
}
