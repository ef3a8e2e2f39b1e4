package io.logloom.runnables.twill;

import static java.util.stream.Collectors.joining;

import com.google.common.html.HtmlEscapers;
import com.google.common.net.UrlEscapers;
import io.logloom.coordination.Assignment;
import io.logloom.coordination.Checkpoint;
import io.logloom.coordination.Checkpoints;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.Crashes;
import io.logloom.coordination.Member;
import io.logloom.coordination.MemberReports;
import io.logloom.coordination.Members;
import io.logloom.coordination.Role;
import io.logloom.core.kafka.Topic;
import io.logloom.core.kafka.TopicState;
import io.logloom.core.settings.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The page behind the savers' tracking link. It needs no master, and shows no log's content. */
final class SaversPage {
  private static final String UNKNOWN = "?";
  private static final String TEMPLATE =
      """
      <!DOCTYPE html>
      <html lang="en">
      <meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
      <meta http-equiv="refresh" content="10">
      <title>Logloom's log savers</title>
      <style>
      body { font: 15px system-ui, sans-serif; margin: 2em; color-scheme: light dark }
      table { border-collapse: collapse }
      th, td { padding: .4em 1.5em .4em 0; text-align: left; border-bottom: 1px solid #8886 }
      li { color: #c33 }
      </style>
      <h1>Logloom's log savers</h1>
      <ul>%s</ul>
      <table>
      <tr><th>Saver<th>Host<th>Partitions, with their lag<th>Lag<th>Container logs
      %s</table>
      <p>Lag counts the Kafka records that are not in files yet. They can already be read.
      </html>
      """;

  /** Where NodeManagers serve containers' logs. They are taken to agree on the port. */
  record LogLinks(String port, String user) {
    static LogLinks ofThisContainer() {
      return new LogLinks(System.getenv("NM_HTTP_PORT"), System.getenv("USER"));
    }

    /** Without a scheme, as the ResourceManager's is also the NodeManagers'. */
    String of(Member saver) {
      return "//%s:%s/node/containerlogs/%s/%s"
          .formatted(
              saver.host(), port, saver.place(), UrlEscapers.urlPathSegmentEscaper().escape(user));
    }
  }

  private SaversPage() {}

  /** Always answers: what could not be found out is one of the problems. */
  static String current() {
    List<Assignment.Share> savers = new ArrayList<>();
    Map<Integer, Long> lags = new HashMap<>();
    List<String> problems = new ArrayList<>();
    try {
      Settings settings = ShippedFiles.settings();
      try (Coordination coordination = Coordination.connect(settings);
          Topic topic = new Topic(settings)) {
        readSavers(coordination, savers, problems);
        Map<Integer, Checkpoint> checkpoints = new Checkpoints(coordination).all();
        TopicState state = topic.state();
        for (int id = 0; id < state.partitions(); id++) {
          if (state.isAvailable(id)) {
            lags.put(id, checkpoints.getOrDefault(id, Checkpoint.NONE).lag(state, id));
          }
        }
        state.problem().ifPresent(problems::add);
      }
    } catch (IOException e) {
      problems.add(String.valueOf(e.getMessage()));
    }
    return render(savers, lags, problems, LogLinks.ofThisContainer());
  }

  private static void readSavers(
      Coordination coordination, List<Assignment.Share> savers, List<String> problems)
      throws IOException {
    Assignment assignment = Assignment.current(coordination);
    List<Member> members = new Members(coordination).current();
    members.forEach(
        saver -> savers.add(new Assignment.Share(saver, assignment.partitionsOf(saver))));
    problems.addAll(new MemberReports(coordination).problemsOf(members));
    problems.addAll(Crashes.read(coordination).problems(Role.SAVER, System.currentTimeMillis()));
  }

  /** {@code lags} lacks the partitions whose lag is not known. */
  static String render(
      List<Assignment.Share> savers,
      Map<Integer, Long> lags,
      List<String> problems,
      LogLinks links) {
    return TEMPLATE.formatted(
        problems.stream().map(problem -> "<li>" + escape(problem)).collect(joining()),
        savers.stream().map(share -> row(share, lags, links)).collect(joining()));
  }

  private static String row(Assignment.Share share, Map<Integer, Long> lags, LogLinks links) {
    List<Integer> partitions = share.partitions();
    return "<tr><td>%d<td>%s<td>%s<td>%s<td><a href=\"%s\">%s</a>\n"
        .formatted(
            share.saver().instance(),
            escape(share.saver().host()),
            partitions.stream()
                .map(id -> id + "&nbsp;(" + Objects.toString(lags.get(id), UNKNOWN) + ")")
                .collect(joining(", ")),
            lags.keySet().containsAll(partitions)
                ? partitions.stream().mapToLong(lags::get).sum()
                : UNKNOWN,
            escape(links.of(share.saver())),
            escape(share.saver().place()));
  }

  private static String escape(String text) {
    return HtmlEscapers.htmlEscaper().escape(text);
  }
}
