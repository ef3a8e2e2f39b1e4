package io.logloom.master.quota;

import static io.logloom.http.AccessRule.somewhere;
import static io.logloom.http.Parameter.text;

import io.logloom.client.api.Hint;
import io.logloom.client.api.StoreApi.NamespaceQuota;
import io.logloom.client.api.StoreApi.QuotaList;
import io.logloom.coordination.Quotas;
import io.logloom.core.event.Scope;
import io.logloom.http.Caller;
import io.logloom.http.Parameter;
import io.logloom.http.Payload;
import io.logloom.http.Request;
import io.logloom.http.Response;
import io.logloom.http.Right;
import io.logloom.http.Router;
import io.logloom.master.api.ApiTags;
import io.logloom.master.api.Rights;
import io.logloom.record.QuotaLevel;
import io.logloom.search.LogReader;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code /v3/quotas}. */
public final class QuotaRoutes {
  private static final Duration COUNTING_TIME = Duration.ofSeconds(30);
  private static final Parameter NAMESPACE = text("namespace").required().example("shop");
  private static final Pattern SIZE =
      Pattern.compile("(\\d{1,15}(?:\\.\\d{1,3})?) ?(?:B|([KMGT])(?:I?B)?)");

  private final Quotas quotas;
  private final QuotaMeter meter;
  private final LogReader reader;
  private final InstantSource clock;

  public QuotaRoutes(Quotas quotas, QuotaMeter meter, LogReader reader, InstantSource clock) {
    this.quotas = quotas;
    this.meter = meter;
    this.reader = reader;
    this.clock = clock;
  }

  public void addRoutes(Router router) {
    Router api = router.tagged(ApiTags.OPERATIONS);
    api.get("/v3/quotas", somewhere(Right.READ, Right.OPERATE), QuotaList.class, this::list)
        .takesSlot()
        .about("listQuotas", "The daily quotas, with what was stored and dropped today")
        .with(text("namespace"));
    api.post("/v3/quotas", Rights.ADMIN, QuotaList.class, this::set)
        .about("setQuota", "Sets a namespace's daily quota")
        .with(NAMESPACE, text("size").required().about("Of stored bytes.").example("10GiB"));
    api.post("/v3/quotas/reset", Rights.ADMIN, QuotaList.class, this::reset)
        .about("resetQuota", "Removes a namespace's daily quota")
        .with(NAMESPACE);
    api.get("/v3/quotas/current", Rights.WRITER, this::current)
        .about("pollQuotas", "For senders: what each namespace that is over its quota still takes")
        .answers(Payload.json(Payload.mapOf(String.class)));
  }

  private QuotaList list(Request request) throws IOException {
    Optional<String> only = request.optional("namespace", QuotaRoutes::namespace);
    Quotas.Table table = quotas.read();
    Set<String> shown = new TreeSet<>(table.namespaces().keySet());
    shown.removeIf(name -> !name.equals(only.orElse(name)) || !mayView(request.caller(), name));
    return shown.isEmpty()
        ? new QuotaList(List.of(), List.of(), List.of())
        : describe(table, shown, meter.measure(), List.of());
  }

  /** The quota is set even while the store cannot be read. The leader then applies it later. */
  private QuotaList set(Request request) throws IOException {
    String namespace = request.required("namespace", QuotaRoutes::namespace);
    long bytes = request.required("size", QuotaRoutes::bytes);
    quotas.update(table -> table.with(namespace, bytes));
    try {
      QuotaMeter.Day today = meter.measure();
      meter.publish(today);
      List<Hint> hints =
          today.of(namespace).bytes() > 0
              ? List.of()
              : List.of(new Hint(namespace + " has stored nothing today. Is its name right?"));
      return describe(quotas.read(), Set.of(namespace), today, hints);
    } catch (IOException e) {
      String notice = "The quota is set, but today's logs cannot be measured. " + e.getMessage();
      return new QuotaList(List.of(), List.of(notice), List.of());
    }
  }

  private QuotaList reset(Request request) throws IOException {
    String namespace = request.required("namespace", QuotaRoutes::namespace);
    quotas.update(table -> table.without(namespace));
    return new QuotaList(List.of(), List.of(), List.of());
  }

  private Response current(Request request) throws IOException {
    Quotas.Table table = quotas.recent();
    Map<String, String> levels = new TreeMap<>();
    for (String namespace : table.namespaces().keySet()) {
      QuotaLevel takes = table.levelOf(namespace, clock.millis());
      if (takes != QuotaLevel.ALL && request.caller().maySome(Right.WRITE, scopeOf(namespace))) {
        levels.put(namespace, takes.name());
      }
    }
    return Response.json(levels);
  }

  private QuotaList describe(
      Quotas.Table table, Set<String> namespaces, QuotaMeter.Day today, List<Hint> hints)
      throws IOException {
    List<String> notices = new ArrayList<>();
    today.problems().forEach(problem -> notices.add("Some bytes are not counted. " + problem));
    DroppedEvents dropped = new DroppedEvents();
    reader
        .within(COUNTING_TIME)
        .scan(DroppedEvents.reportsSince(today.start(), namespaces), dropped, notices::add);
    List<NamespaceQuota> rows = new ArrayList<>();
    new TreeMap<>(table.namespaces())
        .forEach(
            (name, quota) -> {
              if (namespaces.contains(name)) {
                String takes = table.levelOf(name, clock.millis()).name();
                long stored = today.of(name).bytes();
                rows.add(new NamespaceQuota(name, quota.bytes(), stored, takes, dropped.of(name)));
              }
            });
    return new QuotaList(rows, notices, hints);
  }

  /** The figures are of the whole namespace, so a right to a part of it is not enough. */
  private static boolean mayView(Caller caller, String namespace) {
    return caller.may(Right.READ, scopeOf(namespace))
        || caller.may(Right.OPERATE, scopeOf(namespace));
  }

  private static Scope scopeOf(String namespace) {
    return new Scope(namespace, null, null);
  }

  private static String namespace(String text) {
    Scope scope = Scope.parseMatchable(text);
    if (scope.application() != null) {
      throw new IllegalArgumentException(
          "A quota is for a whole namespace, such as '%s'; got '%s'"
              .formatted(scope.namespace(), text));
    }
    return scope.namespace();
  }

  /** A unit is required, since a quota of 10 bytes in place of 10 GiB would drop everything. */
  static long bytes(String text) {
    Matcher size = SIZE.matcher(text.toUpperCase(Locale.ROOT));
    if (size.matches()) {
      int shift = size.group(2) == null ? 0 : 10 * (1 + "KMGT".indexOf(size.group(2)));
      var bytes =
          new BigDecimal(size.group(1)).multiply(BigDecimal.valueOf(1L << shift)).toBigInteger();
      if (bytes.signum() > 0 && bytes.bitLength() < Long.SIZE) {
        return bytes.longValue();
      }
    }
    throw new IllegalArgumentException(
        "Expected a size above 0 with its unit, such as 500MiB or 10GiB; got '%.100s'"
            .formatted(text));
  }
}
