package io.logloom.master.why;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.client.api.Excerpt;
import io.logloom.client.api.Explanation;
import io.logloom.client.api.Explanation.State;
import io.logloom.core.column.TextColumn;
import io.logloom.core.decorate.Chain;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.IsoTimeWriter;
import io.logloom.core.event.Origin;
import io.logloom.master.cluster.programs.RunStatus;
import io.logloom.master.why.CauseRanker.ErrorGroup;
import io.logloom.master.why.ContainerEnds.End;
import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.YarnId;
import io.logloom.search.output.Excerpts;
import io.logloom.search.plan.Target;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Collects the reports and events about one application, and then explains its end. For one thread.
 */
final class FailureAnalyzer {
  private static final int MAX_CONTAINERS = 50;
  private static final int MAX_CAUSES = 20;

  /** The ends of the names of the loggers that application masters report on containers with. */
  private static final byte[][] REPORTERS =
      utf8(
          "TaskAttemptImpl",
          "TaskAttemptListenerImpl",
          "TaskImpl",
          "JobImpl",
          "RMCommunicator",
          "RMContainerAllocator",
          "ApplicationMaster",
          "YarnAllocator",
          "YarnSchedulerEndpoint",
          "RunningContainers",
          "jobhistory");

  private static final byte[][] STANDARD_STREAMS = utf8("stdout", "stderr");

  /** Errors that come with no level, since the JVM or Python printed them. */
  private static final Pattern PRINTED_ERROR =
      Pattern.compile("(# |Terminating due to )?[\\w.$]{0,200}(Error|Exception)(: |$)");

  private final Target.Yarn subject;
  private final Chain chain;
  private final Set<String> namespaces = new HashSet<>();
  private final ContainerEnds ends;
  private final CauseRanker causes = new CauseRanker();
  private final DaemonLines daemons;
  private final Set<String> notices = new LinkedHashSet<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private ApplicationOutcome logged = ApplicationOutcome.NONE;
  private @Nullable YarnReport report;
  private @Nullable RunStatus run;
  private @Nullable Origin latestOrigin;
  private @Nullable String lastGoodRun;
  private long events;
  private long misdated;
  private boolean mentioned;

  /** {@code chain} says what to hide in YARN's reports. */
  FailureAnalyzer(Target.Yarn subject, Chain chain) {
    this.subject = subject;
    this.chain = chain;
    this.ends = new ContainerEnds(number());
    this.daemons = new DaemonLines(ends);
  }

  /** What the ids of the application, its job, attempts and containers have in common. */
  String number() {
    return YarnId.parse(subject.application()).orElseThrow().number();
  }

  void add(YarnReport fromYarn) {
    report = fromYarn;
    namespaces.add(fromYarn.user());
  }

  /** The job's own, whose redaction applies even if none of its events is stored. */
  void addNamespace(String namespace) {
    namespaces.add(namespace);
  }

  void add(RunStatus ours) {
    run = ours;
    namespaces.add(ours.stream().namespace());
  }

  void setLastGoodRun(String id) {
    lastGoodRun = id;
  }

  /** Says what should be there and could not be read. */
  void notice(String text) {
    notices.add(text);
  }

  /** Says what is left out by design, or is only good to know. */
  void note(String text) {
    notes.add(text);
  }

  /** Takes the application's own events, oldest first. Most of them allocate nothing. */
  void addOwnEvent(EventBatch batch, int row) {
    events++;
    misdated += batch.isMisdated(row) ? 1 : 0;
    Origin origin = batch.originOf(row);
    if (!origin.equals(latestOrigin)) {
      namespaces.add(origin.stream().namespace());
      if (!origin.container().isEmpty() && !origin.host().isEmpty()) {
        ends.ranOn(origin.container(), origin.host());
      }
    }
    latestOrigin = origin;
    TextColumn names = batch.names.texts();
    int logger = batch.logger.get(row);
    boolean reports = endsWithAny(names, logger, REPORTERS);
    boolean error =
        batch.level.get(row) >= Level.ERROR.ordinal()
            || batch.throwable.length(row) > 0
            || ((names.length(logger) == 0 || endsWithAny(names, logger, STANDARD_STREAMS))
                && PRINTED_ERROR.matcher(batch.message.get(row)).lookingAt());
    if (reports || error) {
      addOwnEvent(Excerpts.of(batch, row), reports, error);
    }
  }

  private void addOwnEvent(Excerpt event, boolean reports, boolean error) {
    String container = event.container();
    if (reports) {
      logged = logged.after(event.message());
      boolean ofItself = event.message().startsWith("Final app status");
      ends.add(event.message(), event.time(), ofItself ? container : null);
    }
    if (container != null && CauseRanker.endsTheProcess(event)) {
      ends.died(container, event.message(), event.time());
    }
    if (error) {
      Optional<String> other = reports ? ends.subjectOf(event.message()) : Optional.empty();
      causes.add(event, other.orElse(container), other.isPresent());
    }
  }

  /** Takes what others logged with the application's number in it, oldest first. */
  void addMention(EventBatch batch, int row) {
    Origin origin = batch.originOf(row);
    Excerpt event = Excerpts.of(batch, row);
    boolean daemon = DaemonLines.isOfYarn(event);
    // Other services, Logloom's among them, name an application only in passing.
    if (origin.yarnApplication().equals(subject.application())
        || (!daemon && origin.stream().namespace().equals("system"))) {
      return;
    }
    mentioned = true;
    logged = logged.after(event.text());
    if (daemon) {
      daemons.add(event);
    } else if (Level.valueOf(event.level()).compareTo(Level.ERROR) >= 0
        || event.throwable() != null) {
      causes.add(event, null, false);
    }
  }

  boolean hasReportOf(String user) {
    return report != null && report.user().equals(user);
  }

  /** Whether YARN, the runs or the logs know the application. */
  boolean isKnown() {
    return report != null || run != null || events > 0 || mentioned;
  }

  List<String> notices() {
    return List.copyOf(notices);
  }

  Explanation explain() {
    ApplicationOutcome outcome = outcome().masked(this::mask);
    if (report != null && (run == null || run.exits().isEmpty())) {
      ends.add(mask(report.diagnostics()), report.finished(), null);
    } else if (run != null && outcome.state() != State.KILLED) {
      run.exits().forEach(ends::record);
    }
    String asked = subject.container();
    List<End> bad =
        ends.bad().stream().filter(end -> asked == null || end.id.equals(asked)).toList();
    End failure =
        Stream.concat(bad.stream().filter(end -> !ends.wasRetriedSuccessfully(end)), bad.stream())
            .findFirst()
            .orElse(null);
    List<ErrorGroup> ranked =
        causes.ranked(failure).stream()
            .filter(group -> asked == null || group.containers.contains(asked))
            .toList();
    ErrorGroup likeliest =
        ranked.stream().filter(group -> !group.isFollowOn(failure)).findFirst().orElse(null);
    return new Explanation(
        subject.application(),
        asked,
        report == null || report.name() == null ? null : mask(report.name()),
        report == null ? null : report.user(),
        report == null ? null : report.queue(),
        run == null ? null : run.stream().toString(),
        run == null ? null : run.run(),
        outcome.state(),
        outcome.source(),
        outcome.diagnostics(),
        report == null ? null : timeIfAny(report.started()),
        report == null ? null : timeIfAny(report.finished()),
        summary(outcome, failure, likeliest),
        failure == null ? null : failure.describe(),
        bad.stream().limit(MAX_CONTAINERS).map(End::describe).toList(),
        ranked.stream().limit(MAX_CAUSES).map(group -> group.describe(failure)).toList(),
        daemons.about(failure != null ? failure.id : asked),
        events,
        lastGoodRun,
        notices(),
        allNotes(bad.size(), ranked.size()));
  }

  private String mask(String text) {
    return chain.mask(namespaces, text);
  }

  /** A run's record knows of its end before YARN does, but not that somebody killed it there. */
  private ApplicationOutcome outcome() {
    ApplicationOutcome fromYarn =
        report == null ? ApplicationOutcome.NONE : ApplicationOutcome.of(report);
    if (run != null) {
      ApplicationOutcome ours = ApplicationOutcome.of(run);
      boolean killedInYarn = fromYarn.state() == State.KILLED && ours.state() != State.KILLED;
      boolean bothFailed = fromYarn.state() == State.FAILED && ours.state() == State.FAILED;
      return killedInYarn || (bothFailed && fromYarn.diagnostics() != null) ? fromYarn : ours;
    }
    return fromYarn.state() == State.UNKNOWN ? logged : fromYarn;
  }

  private String summary(
      ApplicationOutcome outcome, @Nullable End failure, @Nullable ErrorGroup likeliest) {
    if (subject.container() == null) {
      return SummaryWriter.ofApplication(outcome, failure, likeliest);
    }
    return failure != null
        ? SummaryWriter.ofContainer(failure, likeliest)
        : "Nothing says that %s failed; its application is %s."
            .formatted(subject.container(), outcome.state());
  }

  private List<String> allNotes(int failedContainers, int kindsOfError) {
    if (events == 0) {
      note(
          "None of its own logs are stored; 'yarn logs -applicationId %s | logloom import -' brings them"
              .formatted(subject.application()));
    }
    if (misdated > 0) {
      note(
          "%d of its events claim an impossible time, and are taken at their receipt; the query %s:* finds them"
              .formatted(misdated, Attributes.CLAIMED_TIME));
    }
    if (failedContainers > MAX_CONTAINERS) {
      note(
          "%d containers failed; the first %d are listed"
              .formatted(failedContainers, MAX_CONTAINERS));
    }
    if (causes.overflowed() || kindsOfError > MAX_CAUSES) {
      note("It has more kinds of error than the %d that are listed".formatted(MAX_CAUSES));
    }
    return List.copyOf(notes);
  }

  private static @Nullable String timeIfAny(long epochMillis) {
    return epochMillis > 0 ? IsoTimeWriter.format(epochMillis) : null;
  }

  private static boolean endsWithAny(TextColumn texts, int index, byte[][] suffixes) {
    int end = texts.start(index) + texts.length(index);
    for (byte[] suffix : suffixes) {
      if (suffix.length <= texts.length(index)
          && Arrays.equals(texts.array(), end - suffix.length, end, suffix, 0, suffix.length)) {
        return true;
      }
    }
    return false;
  }

  private static byte[][] utf8(String... texts) {
    return Arrays.stream(texts).map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new);
  }
}
