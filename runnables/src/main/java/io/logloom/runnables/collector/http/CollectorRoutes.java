package io.logloom.runnables.collector.http;

import static io.logloom.http.AccessRule.PUBLIC;
import static io.logloom.http.AccessRule.somewhere;
import static io.logloom.http.Parameter.int64;
import static io.logloom.http.Parameter.text;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.logloom.core.redact.Redactor;
import io.logloom.core.settings.Settings;
import io.logloom.http.AccessRule;
import io.logloom.http.ApiException;
import io.logloom.http.ErrorCode;
import io.logloom.http.Payload;
import io.logloom.http.Request;
import io.logloom.http.Response;
import io.logloom.http.Right;
import io.logloom.http.Route;
import io.logloom.http.Router;
import io.logloom.parsers.RecordBatcher;
import io.logloom.publish.Transport;
import io.logloom.record.StreamId;
import io.logloom.runnables.collector.kafka.CollectorQuota;
import io.logloom.runnables.collector.kafka.SharedProducer;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The endpoints that take events. */
public final class CollectorRoutes implements AutoCloseable {
  /** Each event's own stream is checked once the body has been read. */
  private static final AccessRule WRITER = somewhere(Right.WRITE);

  private static final Route.Tag TAG =
      new Route.Tag(
          "Collector",
          "Served on a collector's own port, and on the sandbox's. Bodies may be gzipped. Success means that Kafka has the events; after 429 or 503, send them again.");
  private static final Payload OTLP =
      Payload.of("application/x-protobuf", byte[].class).or(Response.JSON, Object.class);
  private static final String PULSE_EVENT =
      "An event has category, timestamp, level, message and threadName, and may have throwable, application and properties.";
  private static final Payload PULSE_ANSWER =
      Payload.of(Response.JSON, byte[].class).about("The word ok, without quotes.");

  private static final String PARTITION = "Logloom-Partition";
  private static final int MEMORY_BYTES = RequestRecords.MAX_BYTES + RequestMemory.MAX_BODY_BYTES;

  /** The most heap that converting one request takes. */
  private static final long CONVERSION_BYTES = 384 << 20;

  private static final Duration STOP_PATIENCE = Duration.ofSeconds(5);

  /** Pulse labels it JSON, though it has no quotes. */
  private static final Response PULSE_OK = Response.bytes(Response.JSON, "ok".getBytes(UTF_8));

  /** Refuses a body by throwing {@link IllegalArgumentException}. */
  private interface Format {
    void read(Request request, byte[] body, RequestRecords out);
  }

  private interface Answer {
    Response to(Request request, RequestRecords posted) throws IOException;
  }

  private record Accepted(
      long events,
      @JsonPropertyDescription("How many of them were over a daily quota, if any.")
          @Nullable Integer dropped) {}

  private record Partition(int partition) {}

  private final SharedProducer kafka;
  private final CollectorQuota quota;
  private final RequestMemory memory;
  private final Semaphore conversions =
      new Semaphore(
          (int) Math.max(1, Math.min(64, Runtime.getRuntime().maxMemory() / CONVERSION_BYTES)));
  private final LongAdder refusedRequests = new LongAdder();

  public CollectorRoutes(Settings settings, CollectorQuota quota) {
    this(settings, quota, MEMORY_BYTES);
  }

  CollectorRoutes(Settings settings, CollectorQuota quota, int memoryBytes) {
    this.quota = quota;
    kafka = SharedProducer.prompt(settings, MEMORY_BYTES);
    memory = new RequestMemory(memoryBytes);
  }

  public void addTo(Router router) {
    Router api = router.tagged(TAG);
    api.post("/v1/logs", WRITER, ingesting(OtlpHandler::read, OtlpResponses::success))
        .about("postOtlp", "Takes an OTLP ExportLogsServiceRequest")
        .accepts(OTLP)
        .answers(
            OTLP.about(
                "An ExportLogsServiceResponse. It has `partialSuccess` if some events cannot be stored; do not send them again."))
        .failsWith(
            OTLP.about("A google.rpc.Status, in the encoding of the request."),
            OtlpResponses::failure);
    Answer count =
        (request, posted) ->
            Response.json(
                new Accepted(posted.events(), posted.dropped() > 0 ? posted.dropped() : null));
    api.post("/v1/events", WRITER, ingesting(JsonLinesHandler::read, count))
        .about("postEvents", "Takes JSON objects as events")
        .with(text("namespace").orElse("default"), text("application"), text("program"))
        .with(text("host"), text("container"), text("run"), text("instance"))
        .with(text("yarn_application"))
        .with(int64("source").about("With number, lets a resend be recognised."))
        .with(int64("number").about("The first event's number in its source."))
        .accepts(Payload.of("application/x-ndjson", Object.class).or(Response.JSON, Object[].class))
        .answers(Accepted.class);
    api.get("/v1/partition", WRITER, this::partition)
        .about("findPartition", "Says which partition a stream's new sources go to")
        .with(text("stream").required().example("default/shop/till"))
        .with(text("container").about("A YARN container's id. Containers spread over partitions."))
        .answers(Partition.class);
    addPulseTo(router, StreamId.DEFAULT_NAMESPACE);
  }

  /** {@code namespace} is for the requests that name none. */
  public void addPulseTo(Router router, String namespace) {
    Function<Request, PulseHandler> posts =
        request -> new PulseHandler(request.optional("namespace").orElse(namespace));
    Format event =
        (request, body, out) ->
            posts.apply(request).readEvents(applicationInQuery(request), body, out);
    Format events =
        (request, body, out) -> posts.apply(request).readEvents(request.path("app"), body, out);
    Format objects =
        (request, body, out) -> posts.apply(request).readObjects(request.path("app"), body, out);
    Format metrics = (request, body, out) -> posts.apply(request).readMetrics(body, out);
    Router api = router.tagged(TAG);
    api.get("/log", PUBLIC, request -> Response.text("Log Collector"))
        .about("pingCollector", "Answers as Pulse's collector does")
        .answers(Payload.TEXT);
    api.post("/log", WRITER, forPulse(event))
        .about("postPulseLog", "Takes one of Pulse's events")
        .details(PULSE_EVENT)
        .deprecated()
        .with(text("application").required())
        .accepts(Object.class)
        .answers(PULSE_ANSWER);
    api.post("/v2/event/{app}", WRITER, forPulse(events))
        .about("postPulseEvent", "Takes one of Pulse's events")
        .details(PULSE_EVENT)
        .accepts(Object.class)
        .answers(PULSE_ANSWER);
    api.post("/v2/events/{app}", WRITER, forPulse(events))
        .about("postPulseEvents", "Takes Pulse's events")
        .details(PULSE_EVENT)
        .accepts(Object[].class)
        .answers(PULSE_ANSWER);
    api.post("/v1/json/{app}", WRITER, forPulse(objects))
        .about("postPulseObjects", "Takes flat objects as events")
        .accepts(Object[].class)
        .answers(PULSE_ANSWER);
    api.post("/v1/metrics", WRITER, forPulse(metrics))
        .about("postPulseMetrics", "Takes Pulse's metrics, as events with numeric fields")
        .details(
            "The body has table_name, and as payload a list of ts (epoch microseconds), key, tag and value.")
        .accepts(Object.class)
        .answers(PULSE_ANSWER);
  }

  /** The same guard, whose refusals are counted. */
  public Router.Guard countingRefusals(Router.Guard guard) {
    return guard.onRefusal((route, request, refusal) -> refusedRequests.increment());
  }

  private Response partition(Request request) throws IOException, InterruptedException {
    StreamId stream = request.required("stream", StreamId::parse);
    try {
      checkWriter(request, stream);
    } catch (ApiException e) {
      refusedRequests.increment(); // Logloom's senders get no further than this request.
      throw e;
    }
    int partition = kafka.partitionOf(stream, request.optional("container").orElse(""));
    return Response.json(new Partition(partition))
        .withHeader(PARTITION, Integer.toString(partition));
  }

  private static void checkWriter(Request request, StreamId stream) {
    if (!request.caller().may(Right.WRITE, stream)) {
      throw request.caller().lacks("write:" + stream);
    }
  }

  public long events() {
    return kafka.events();
  }

  public long refusedRequests() {
    return refusedRequests.sum();
  }

  /** Why Kafka cannot be reached, if it cannot. */
  public Optional<String> problem() {
    return kafka.problem();
  }

  private Router.Handler forPulse(Format format) {
    return ingesting(format, (request, posted) -> PULSE_OK);
  }

  private Router.Handler ingesting(Format format, Answer answer) {
    return request -> {
      try (RequestMemory.Reservation reservation = memory.enter()) {
        RequestRecords posted = new RequestRecords();
        List<RecordBatcher.Finished> records = convert(format, request, reservation, posted);
        Optional<Integer> partition =
            send(records, posted.onlyStream(), earlierPartition(request, posted));
        Response done = answer.to(request, posted);
        return partition.map(id -> done.withHeader(PARTITION, id.toString())).orElse(done);
      } catch (ApiException | IllegalArgumentException | IOException e) {
        refusedRequests.increment();
        // A parser may quote the body, and senders print what they are told.
        throw e instanceof ApiException refusal
            ? refusal
            : new ApiException(
                codeOf(e), Redactor.maskCredentials(String.valueOf(e.getMessage())), e);
      }
    };
  }

  private List<RecordBatcher.Finished> convert(
      Format format, Request request, RequestMemory.Reservation reservation, RequestRecords posted)
      throws InterruptedException {
    byte[] body = reservation.read(request);
    conversions.acquire();
    try {
      format.read(request, body, posted);
      List<RecordBatcher.Finished> records = posted.finish();
      reservation.growTo(posted.bytes());
      // First, since a drop is reported in its stream.
      records.forEach(record -> checkWriter(request, record.stream()));
      return posted.admittedBy(quota, earlierPartition(request, posted));
    } finally {
      conversions.release();
    }
  }

  /** Returns once Kafka has them all: with their partition, if they are of one stream. */
  private Optional<Integer> send(
      List<RecordBatcher.Finished> records, Optional<StreamId> onlyStream, int earlierPartition)
      throws IOException, InterruptedException {
    int common =
        onlyStream.isPresent()
            ? kafka.route(onlyStream.get(), earlierPartition)
            : Transport.NO_PARTITION;
    List<CompletableFuture<Void>> sends = new ArrayList<>();
    for (RecordBatcher.Finished record : records) {
      CompletableFuture<Void> sent = kafka.send(record, kafka.route(record.stream(), common));
      if (sent.isCompletedExceptionally()) {
        Transport.await(sent);
      }
      sends.add(sent);
    }
    for (CompletableFuture<Void> sent : sends) {
      Transport.await(sent);
    }
    return onlyStream.map(stream -> common);
  }

  /** The header counts only in a request of one stream. */
  private static int earlierPartition(Request request, RequestRecords posted) {
    Optional<String> header = request.header(PARTITION);
    if (header.isPresent() && !header.get().matches("\\d{1,9}")) {
      throw new IllegalArgumentException(PARTITION + " must be a number from an earlier answer");
    }
    return header
        .filter(any -> posted.onlyStream().isPresent())
        .map(Integer::parseInt)
        .orElse(Transport.NO_PARTITION);
  }

  private static ErrorCode codeOf(Exception failure) {
    if (failure instanceof Transport.RefusedException) {
      return ErrorCode.TOO_LARGE;
    }
    return failure instanceof IOException ? ErrorCode.UNAVAILABLE : ErrorCode.BAD_REQUEST;
  }

  private static String applicationInQuery(Request request) {
    return request
        .optional("application")
        .orElseThrow(() -> ApiException.notFound("'application' is required"));
  }

  /** Lets the requests in progress finish, for a limited time, and refuses others. */
  @Override
  public void close() {
    try (kafka) {
      memory.close(STOP_PATIENCE);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
