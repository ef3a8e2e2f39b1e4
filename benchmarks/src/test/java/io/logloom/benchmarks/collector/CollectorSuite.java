package io.logloom.benchmarks.collector;

import com.google.common.collect.Lists;
import io.logloom.benchmarks.Corpus;
import io.logloom.benchmarks.CorpusEvent;
import io.logloom.benchmarks.InputShape;
import io.logloom.benchmarks.ResultTable;
import io.logloom.benchmarks.Suite;
import io.logloom.benchmarks.SuiteContext;
import io.logloom.benchmarks.Timing;
import io.logloom.it.harness.Tls;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import javax.net.SocketFactory;

/** Every way into a collector, by the CPU time of its whole process until Kafka has it all. */
public final class CollectorSuite implements Suite {
  /** A trial sends this much of the corpus over and over. */
  private static final int SAMPLE = 100_000;

  private static final int SINGLE_REQUESTS = 10_000;
  private static final int BATCH = 500;
  private static final int HOSTS = 1000;
  private static final int A_WRITE = 10;

  @Override
  public void run(SuiteContext context) throws Exception {
    Corpus sample = context.corpus().first(SAMPLE);
    Tls tls = Tls.create();
    try (RunningCollector collector = new RunningCollector(context, tls.settings())) {
      Rows rows = new Rows(collector, context.list("To Kafka through a collector"));
      addHttp(rows, sample.lines());
      addSyslog(rows, sample.lines(), tls);
      if (context.large()) {
        addShapes(rows, sample);
      }
      rows.table().print();
    }
  }

  private static void addHttp(Rows rows, List<CorpusEvent> lines) throws IOException {
    Posts json = Posts.jsonLines(lines, BATCH);
    rows.post("JSON lines, 500 a request", json, lines, 5);
    rows.post("JSON lines, 500 a request, gzip", json.gzipped(), lines, 5);
    rows.post("Pulse, 500 a request", Posts.pulse(lines, BATCH), lines, 5);
    rows.post("OTLP, 500 a request", Posts.otlp(lines, BATCH), lines, 10);
    rows.post("OTLP as JSON, 500 a request", Posts.otlpJson(lines, BATCH), lines, 1);
    List<CorpusEvent> few = lines.subList(0, Math.min(lines.size(), SINGLE_REQUESTS));
    rows.post("JSON lines, one a request", Posts.jsonLines(few, 1), few, 1);
    rows.post("OTLP, one a request", Posts.otlp(few, 1), few, 1);
  }

  private static void addSyslog(Rows rows, List<CorpusEvent> lines, Tls tls) throws Exception {
    int port = rows.collector().syslogPort();
    List<byte[]> counted = pieces(lines, BATCH, SyslogMessages::rfc5424);
    SocketFactory plain = SocketFactory.getDefault();
    SocketFactory secure = tls.trustingSockets();
    rows.add("RFC 5424 over TCP", lines, 10, () -> Senders.stream(counted, 10, plain, port, 1));
    rows.add(
        "RFC 5424 over TLS", lines, 5, () -> Senders.stream(counted, 5, secure, tls.port(), 1));
    List<byte[]> tens = pieces(ofManyHosts(lines), A_WRITE, SyslogMessages::rfc3164);
    rows.add(
        "RFC 3164 from 1,000 hosts, a connection each, 10 a write",
        lines,
        5,
        () -> Senders.stream(tens, 5, plain, port, HOSTS));
    List<byte[]> singles = pieces(lines, 1, SyslogMessages::rfc3164);
    rows.add("RFC 3164 over UDP", lines, 1, () -> Senders.datagrams(singles, port));
  }

  private static void addShapes(Rows rows, Corpus sample) {
    int port = rows.collector().syslogPort();
    for (InputShape shape : EnumSet.range(InputShape.STACK_TRACES, InputShape.MANY_PROGRAMS)) {
      List<CorpusEvent> lines = sample.as(shape).lines();
      rows.post(shape + ", as JSON lines", Posts.jsonLines(lines, BATCH), lines, 2);
      List<byte[]> counted = pieces(lines, BATCH, SyslogMessages::rfc5424);
      rows.add(
          shape + ", as RFC 5424",
          lines,
          3,
          () -> Senders.stream(counted, 3, SocketFactory.getDefault(), port, 1));
    }
  }

  private static List<CorpusEvent> ofManyHosts(List<CorpusEvent> lines) {
    return IntStream.range(0, lines.size())
        .mapToObj(
            i -> lines.get(i).withSource(lines.get(i).program(), "node" + i / A_WRITE % HOSTS))
        .toList();
  }

  private static List<byte[]> pieces(
      List<CorpusEvent> lines, int messagesAPiece, Function<CorpusEvent, String> format) {
    return Lists.partition(lines, messagesAPiece).stream()
        .map(piece -> SyslogMessages.joined(piece, format))
        .toList();
  }

  private record Rows(RunningCollector collector, ResultTable table) {
    void post(String name, Posts posts, List<CorpusEvent> lines, int times) {
      add(name, lines, times, () -> Senders.post(posts, times, collector.url(), collector.token()));
    }

    void add(String name, List<CorpusEvent> lines, int times, Timing.Work sending) {
      int events = times * lines.size();
      table.row(
          "%s (%,d events)".formatted(name, events), () -> collector.measure(events, sending));
    }
  }
}
