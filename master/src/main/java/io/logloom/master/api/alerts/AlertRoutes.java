package io.logloom.master.api.alerts;

import static io.logloom.http.Parameter.flag;
import static io.logloom.http.Parameter.integer;
import static io.logloom.http.Parameter.text;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import io.logloom.alerts.AlertOverview;
import io.logloom.alerts.AlertService;
import io.logloom.alerts.Backtest;
import io.logloom.alerts.RuleHints;
import io.logloom.alerts.notify.NotificationQueue;
import io.logloom.alerts.rules.Rule;
import io.logloom.alerts.rules.RuleSet;
import io.logloom.client.api.AlertsApi.Checked;
import io.logloom.client.api.AlertsApi.NewSilence;
import io.logloom.client.api.AlertsApi.NotificationList;
import io.logloom.client.api.AlertsApi.Notified;
import io.logloom.client.api.AlertsApi.Overview;
import io.logloom.client.api.AlertsApi.Silence;
import io.logloom.client.api.AlertsApi.SilenceList;
import io.logloom.client.api.AlertsApi.Tested;
import io.logloom.client.api.Hint;
import io.logloom.core.Json;
import io.logloom.core.event.IsoTimeWriter;
import io.logloom.http.AccessRule;
import io.logloom.http.ApiException;
import io.logloom.http.Parameter;
import io.logloom.http.Payload;
import io.logloom.http.Request;
import io.logloom.http.Right;
import io.logloom.http.Router;
import io.logloom.master.api.ApiTags;
import io.logloom.master.api.Parameters;
import io.logloom.master.api.Rights;
import io.logloom.master.api.logs.ScopeLookup;
import io.logloom.search.LogReader;
import io.logloom.search.plan.Order;
import io.logloom.search.query.TimeArguments;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The alerts' API. It changes no rule, and sends nothing. */
public final class AlertRoutes {
  private static final String ALERTS = "/v3/alerts";
  private static final int MAX_SILENCE_BYTES = 2_000;
  private static final Duration MAX_SILENCE = Duration.ofDays(366);
  private static final Duration DEFAULT_TEST_SPAN = Duration.ofDays(1);
  private static final Duration TEST_TIME_LIMIT = Duration.ofMinutes(2);
  private static final AccessRule SILENCER = AccessRule.somewhere(Right.OPERATE);
  private static final Parameter HINTS =
      flag("hints")
          .about(
              "Says where a rule may not watch what was meant, such as an application that has never logged.");
  private static final Parameter RULE =
      text("rule").about("A rule's id or an application's name. Without one, all.");

  private final AlertService alerts;
  private final LogReader reader;
  private final ScopeLookup scopes;

  public AlertRoutes(AlertService alerts, LogReader reader, ScopeLookup scopes) {
    this.alerts = alerts;
    this.reader = reader;
    this.scopes = scopes;
  }

  public void addRoutes(Router router) {
    Router api = router.tagged(ApiTags.ALERTS).explained();
    api.get(ALERTS, Rights.READER, Overview.class, this::overview)
        .about("getAlerts", "The rules and their states")
        .with(HINTS);
    api.get(ALERTS + "/notifications", Rights.READER, NotificationList.class, this::notifications)
        .about("listNotifications", "Notifications, newest first")
        .with(integer("limit").orElse(50));
    router
        .tagged(ApiTags.ALERTS)
        .post(ALERTS + "/check", Rights.READER, Checked.class, this::check)
        .about("checkRuleFile", "Checks a file of rules, and installs nothing")
        .with(HINTS)
        .accepts(Payload.YAML);
    api.get(ALERTS + "/test", Rights.READER, Tested.class, this::testInstalled)
        .takesSlot()
        .about("testRules", "When the installed rules would have fired; sends nothing")
        .with(RULE, Parameters.SINCE, Parameters.UNTIL);
    api.post(ALERTS + "/test", Rights.READER, Tested.class, this::testUploaded)
        .takesSlot()
        .about("testRuleFile", "When a file's rules would have fired; sends nothing")
        .with(RULE, Parameters.SINCE, Parameters.UNTIL)
        .accepts(Payload.YAML);
    api.get(ALERTS + "/silences", Rights.READER, SilenceList.class, this::silences)
        .about("listSilences", "The silences");
    api.post(ALERTS + "/silences", SILENCER, Silence.class, this::silence)
        .about("addSilence", "Silences a rule, an application's rules, or * for all")
        .accepts(NewSilence.class);
    api.delete(ALERTS + "/silences/{id}", SILENCER, Silence.class, this::unsilence)
        .about("removeSilence", "Ends a silence");
    api.post(ALERTS + "/silences/{id}/end", SILENCER, Silence.class, this::unsilence)
        .about("endSilence", "Ends a silence, for clients without DELETE");
  }

  private Overview overview(Request request) throws IOException {
    Overview all = alerts.overview();
    RuleSet own = own(request, Right.READ);
    // Problems and mistakes can name anybody's rule.
    boolean seesAll = request.caller().mayEverywhere(Right.READ);
    return new Overview(
        all.file(),
        all.checkedAt(),
        seesAll ? all.problems() : List.of(),
        seesAll ? all.errors() : List.of(),
        all.rules().stream().filter(rule -> seesAll || own.has(rule.id())).toList(),
        seesAll ? all.silences() : silencesOf(request, Right.READ),
        request.flag("hints") ? hints(request, own.rules()) : null);
  }

  private List<Hint> hints(Request request, List<Rule> rules) throws IOException {
    return RuleHints.of(
        rules,
        scopes.find(
            stream -> request.caller().may(Right.READ, stream),
            known -> RuleHints.haveAllLogged(rules, known)));
  }

  /**
   * The rules on all of whose events the caller has the right. Mistakes may quote anybody's rule.
   */
  private RuleSet own(Request request, Right right) {
    RuleSet all = alerts.rules();
    return request.caller().mayEverywhere(right)
        ? all
        : new RuleSet(
            all.rules().stream()
                .filter(rule -> request.caller().may(right, rule.scope().orElse(null)))
                .toList(),
            List.of(),
            all.known());
  }

  private List<Silence> silencesOf(Request request, Right right) throws IOException {
    if (request.caller().mayEverywhere(right)) {
      return alerts.silences();
    }
    RuleSet own = own(request, right);
    return alerts.silences().stream()
        .filter(silence -> !silence.target().equals("*") && namesOnly(silence.target(), own))
        .toList();
  }

  /** One rule's id can be the name of another team's application, as billing/errors is. */
  private boolean namesOnly(String target, RuleSet own) {
    int named = own.named(target).size();
    return named > 0 && named == alerts.rules().named(target).size();
  }

  private NotificationList notifications(Request request) throws IOException {
    RuleSet own = own(request, Right.READ);
    int limit = request.integer("limit", NotificationQueue.KEPT / 2, 0, Integer.MAX_VALUE);
    return new NotificationList(
        Lists.reverse(alerts.notifications()).stream()
            .filter(sent -> request.caller().mayEverywhere(Right.READ) || own.has(sent.rule()))
            .limit(limit == 0 ? Integer.MAX_VALUE : limit)
            .map(sent -> Json.MAPPER.convertValue(sent, Notified.class))
            .toList());
  }

  private Checked check(Request request) throws IOException {
    RuleSet rules = uploaded(request);
    return new Checked(
        rules.errors(),
        rules.rules().stream()
            .map(rule -> AlertOverview.stateOf(rule, null, false, alerts.now().toEpochMilli()))
            .toList(),
        request.flag("hints") ? hints(request, rules.rules()) : List.of());
  }

  private Tested testInstalled(Request request) throws IOException {
    return test(request, own(request, Right.READ));
  }

  private Tested testUploaded(Request request) throws IOException {
    return test(request, uploaded(request));
  }

  private Tested test(Request request, RuleSet rules) throws IOException {
    Instant now = alerts.now();
    long until =
        request
            .optional("until", text -> TimeArguments.parse(text, now, Long.MAX_VALUE))
            .filter(time -> time < now.toEpochMilli())
            .orElse(now.toEpochMilli());
    long since =
        request
            .optional("since", text -> TimeArguments.parse(text, now, Long.MIN_VALUE))
            .orElse(until - DEFAULT_TEST_SPAN.toMillis());
    if (since >= until) {
      throw new IllegalArgumentException("'since' must be before 'until', and in the past");
    }
    Backtest backtest =
        new Backtest(named(request.optional("rule").orElse("*"), rules), since, until);
    reader
        .within(TEST_TIME_LIMIT)
        .read(
            backtest.selection().within(stream -> request.caller().may(Right.READ, stream)),
            Order.OLDEST_FIRST,
            backtest);
    return new Tested(
        since == Long.MIN_VALUE ? "all" : IsoTimeWriter.format(since),
        IsoTimeWriter.format(until),
        rules.errors(),
        backtest.notices(),
        backtest.finish());
  }

  private SilenceList silences(Request request) throws IOException {
    return new SilenceList(silencesOf(request, Right.READ));
  }

  private Silence silence(Request request) throws IOException {
    String expected = "The body must look like {\"target\":\"billing\",\"duration\":\"2h\"}";
    NewSilence wanted;
    try {
      wanted = Json.MAPPER.readValue(request.body(MAX_SILENCE_BYTES), NewSilence.class);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(expected, e);
    }
    if (wanted == null || wanted.target() == null || wanted.duration() == null) {
      throw new IllegalArgumentException(expected);
    }
    Duration length = TimeArguments.duration(wanted.duration());
    if (length.compareTo(MAX_SILENCE) > 0) {
      throw new IllegalArgumentException("A silence can last a year at most");
    }
    if (wanted.target().equals("*")) {
      request.caller().require(Right.OPERATE, null);
    }
    RuleSet own = own(request, Right.OPERATE);
    List<Rule> rules = named(wanted.target(), own);
    if (!namesOnly(wanted.target(), own)) {
      request.caller().require(Right.OPERATE, null);
    }
    String group = Strings.emptyToNull(wanted.group());
    if (group != null && rules.stream().allMatch(rule -> rule.groupBy() == null)) {
      throw new IllegalArgumentException(wanted.target() + " has no groups; leave the group out");
    }
    return alerts.addSilence(wanted.target(), group, length, wanted.comment());
  }

  private Silence unsilence(Request request) throws IOException {
    String id = request.path("id");
    boolean isOwn =
        silencesOf(request, Right.OPERATE).stream().anyMatch(each -> each.id().equals(id));
    Optional<Silence> ended = isOwn ? alerts.removeSilence(id) : Optional.empty();
    return ended.orElseThrow(() -> notFound("There is no silence '" + id + "'"));
  }

  private static List<Rule> named(String target, RuleSet rules) {
    if (!target.equals("*") && rules.named(target).isEmpty()) {
      throw notFound("There is no rule or application '" + target + "'");
    }
    return rules.named(target);
  }

  private static ApiException notFound(String what) {
    return ApiException.notFound(what + "; see 'logloom alert list'");
  }

  private RuleSet uploaded(Request request) throws IOException {
    return RuleSet.parse(request.body(RuleSet.MAX_BYTES).readAllBytes(), alerts.now());
  }
}
