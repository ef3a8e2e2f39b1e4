package io.logloom.coordination;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What each member's main loop last said about itself. A report that stops changing means a hang.
 */
public final class MemberReports {
  public static final Duration INTERVAL = Duration.ofSeconds(2);

  private static final String PATH = "/reports";

  /**
   * One member's state.
   *
   * @param beat rises with every report
   * @param problems what currently keeps it from working, in words for an admin
   */
  public record Report(long beat, long bufferedBytes, List<String> problems) {}

  private final Coordination coordination;

  public MemberReports(Coordination coordination) {
    this.coordination = coordination;
  }

  public void publish(Member member, Report report) throws IOException {
    coordination.writeEphemeral(PATH + "/" + member.id(), report);
  }

  /** What keeps these members from working, each problem with its member's number. */
  public List<String> problemsOf(List<Member> members) throws IOException {
    Map<String, Report> reports = all();
    List<String> problems = new ArrayList<>();
    for (Member member : members) {
      Report report = reports.get(member.id());
      if (report != null) {
        String name = coordination.role().title() + " " + member.instance();
        report.problems().forEach(text -> problems.add(name + ": " + text));
      }
    }
    return problems;
  }

  /** By {@link Member#id}. */
  public Map<String, Report> all() throws IOException {
    return coordination.readChildren(PATH, Report.class);
  }
}
