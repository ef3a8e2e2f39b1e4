package io.logloom.benchmarks.shapes;

import com.google.common.collect.Maps;
import io.logloom.benchmarks.Bench;
import io.logloom.benchmarks.Corpus;
import io.logloom.benchmarks.Figure;
import io.logloom.benchmarks.Line;
import io.logloom.benchmarks.Load;
import io.logloom.benchmarks.Shape;
import io.logloom.benchmarks.Suite;
import io.logloom.benchmarks.Table;
import io.logloom.benchmarks.peers.Feed;
import io.logloom.it.harness.Kafka;
import io.logloom.it.harness.RunningSandbox;
import io.logloom.record.StreamId;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.TopicPartition;

/** Savers in their default containers, writing to HDFS, on many kinds and amounts of input. */
public final class ShapesSuite implements Suite {
  /** What a quiet program's appender puts in one. */
  private static final int FEW_EVENTS_A_RECORD = 20;

  @Override
  public void run(Bench bench) throws Exception {
    try (RunningSandbox sandbox = RunningSandbox.start(bench.newDirectory("sandbox"), "--yarn");
        Kafka kafka = Kafka.of(sandbox)) {
      Session session = new Session(bench, sandbox, kafka, new Savers(sandbox));
      session.growth();
      session.shapes();
      if (bench.large()) {
        session.pipeline();
        session.twoSavers();
        session.manyPrograms();
      }
    }
  }

  private record Session(Bench bench, RunningSandbox sandbox, Kafka kafka, Savers savers) {
    /** This also warms the saver up for the other tables. */
    void growth() throws Exception {
      Table table = once("A new saver on HDFS, once");
      addRow(table, "Its first events, with compiling", bench.corpus(), 1);
      addRow(table, "The next", bench.corpus(), bench.large() ? 10 : 2);
      table.print();
    }

    void shapes() throws Exception {
      Corpus some = bench.corpus().first(bench.large() ? 500_000 : 200_000);
      Table table = bench.list("One saver on HDFS");
      addRow(table, "The corpus", bench.corpus(), 1);
      for (Shape shape : List.of(Shape.STACK_TRACES, Shape.MANY_FIELDS, Shape.NON_LATIN)) {
        addRow(table, shape.toString(), some.as(shape), 1);
      }
      Load singles = new Load(kafka, some, 1);
      List<byte[]> avro = Feed.cdapRecords(some).records();
      table
          .row(
              named("One event a record", some.size()),
              () -> savers.sealing(some.size(), () -> singles.publish(1)))
          .row(
              named("CDAP's Avro records", some.size()),
              () -> savers.sealing(some.size(), () -> publish(some, avro)))
          .print();
    }

    void pipeline() throws Exception {
      Corpus some = bench.corpus().first(1_000_000);
      emptyTopic();
      savers.sealing(some.size(), () -> new Load(kafka, some, Load.EVENTS_A_RECORD).publish(1));
      bench
          .list("A custom pipeline, beside an idle store")
          .row(
              named("by-application.xml", some.size()),
              () -> {
                ExamplePipeline pipeline = new ExamplePipeline(sandbox, "p" + UUID.randomUUID());
                Duration cpu = savers.cpu(() -> pipeline.run(some.size()));
                pipeline.finish(some.size());
                return List.of(Figure.rate(some.size(), cpu));
              })
          .print();
    }

    void twoSavers() throws Exception {
      savers.scale(2);
      Table table = bench.list("Two savers on HDFS, the second new");
      addRow(table, "The corpus", bench.corpus(), 2);
      table.print();
      savers.scale(1);
    }

    /** Comes last, because a flush of them all would take minutes: each gets a file of its own. */
    void manyPrograms() throws Exception {
      Corpus all = bench.corpus().first(1_000_000).as(Shape.MANY_PROGRAMS);
      Corpus tenth =
          new Corpus(
              all.name(),
              all.lines().stream().filter(line -> line.program().endsWith("0")).toList());
      once("Many programs in one saver, " + FEW_EVENTS_A_RECORD + " events a record, once")
          .row(
              named("1,000 programs, sealed", tenth.size()),
              () -> savers.sealing(tenth.size(), () -> trickle(tenth)))
          .row(
              named(Shape.MANY_PROGRAMS + ", not sealed", all.size()),
              () -> savers.saving(all.size(), () -> trickle(all)))
          .print();
    }

    private void trickle(Corpus corpus) throws Exception {
      new Load(kafka, corpus, FEW_EVENTS_A_RECORD).publish(1);
    }

    /** Without compression, as CDAP's appender sends them. */
    private void publish(Corpus corpus, List<byte[]> records) {
      try (Kafka plain =
          new Kafka(kafka.brokers(), Map.of(ProducerConfig.BATCH_SIZE_CONFIG, 128 << 10))) {
        for (int i = 0; i < records.size(); i++) {
          Line line = corpus.lines().get(i);
          StreamId stream = new StreamId(StreamId.DEFAULT_NAMESPACE, line.program(), line.host());
          plain.send(stream, records.get(i));
        }
      }
    }

    private void emptyTopic() throws Exception {
      try (Admin admin = kafka.admin()) {
        List<TopicPartition> partitions =
            admin
                .describeTopics(List.of(Kafka.TOPIC))
                .allTopicNames()
                .get()
                .get(Kafka.TOPIC)
                .partitions()
                .stream()
                .map(partition -> new TopicPartition(Kafka.TOPIC, partition.partition()))
                .toList();
        // To Kafka, the offset -1 is a partition's end.
        admin
            .deleteRecords(Maps.toMap(partitions, any -> RecordsToDelete.beforeOffset(-1)))
            .all()
            .get();
      }
    }

    private void addRow(Table table, String name, Corpus corpus, int times) {
      Load load = new Load(kafka, corpus, Load.EVENTS_A_RECORD);
      long events = (long) times * corpus.size();
      table.row(named(name, events), () -> savers.sealing(events, () -> load.publish(times)));
    }

    private Table once(String title) {
      return new Bench(bench.corpus(), 1, bench.large(), bench.directory()).list(title).cold();
    }

    private static String named(String name, long events) {
      return "%s (%,d events)".formatted(name, events);
    }
  }
}
