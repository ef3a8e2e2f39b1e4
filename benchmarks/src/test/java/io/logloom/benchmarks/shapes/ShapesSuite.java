package io.logloom.benchmarks.shapes;

import com.google.common.collect.Maps;
import io.logloom.benchmarks.Corpus;
import io.logloom.benchmarks.CorpusEvent;
import io.logloom.benchmarks.CorpusPublisher;
import io.logloom.benchmarks.InputShape;
import io.logloom.benchmarks.Measurement;
import io.logloom.benchmarks.ResultTable;
import io.logloom.benchmarks.Suite;
import io.logloom.benchmarks.SuiteContext;
import io.logloom.benchmarks.peers.PeerRecords;
import io.logloom.it.harness.Kafka;
import io.logloom.it.harness.RunningSandbox;
import io.logloom.record.StreamId;
import java.time.Duration;
import java.util.EnumSet;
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
  public void run(SuiteContext context) throws Exception {
    try (RunningSandbox sandbox = RunningSandbox.start(context.newDirectory("sandbox"), "--yarn");
        Kafka kafka = Kafka.of(sandbox)) {
      Session session = new Session(context, sandbox, kafka, new Savers(sandbox));
      session.growth();
      session.shapes();
      if (context.large()) {
        session.pipeline();
        session.twoSavers();
        session.manyPrograms();
      }
    }
  }

  private record Session(SuiteContext context, RunningSandbox sandbox, Kafka kafka, Savers savers) {
    /** This also warms the saver up for the other tables. */
    void growth() throws Exception {
      ResultTable table = once("A new saver on HDFS, once");
      addRow(table, "Its first events, with compiling", context.corpus(), 1);
      addRow(table, "The next", context.corpus(), context.large() ? 10 : 2);
      table.print();
    }

    void shapes() throws Exception {
      Corpus some = context.corpus().first(context.large() ? 500_000 : 200_000);
      ResultTable table = context.list("One saver on HDFS");
      addRow(table, "The corpus", context.corpus(), 1);
      for (InputShape shape : EnumSet.complementOf(EnumSet.of(InputShape.MANY_PROGRAMS))) {
        addRow(table, shape.toString(), some.as(shape), 1);
      }
      CorpusPublisher singles = new CorpusPublisher(kafka, some, 1);
      List<byte[]> avro = PeerRecords.cdapRecords(some).records();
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
      Corpus some = context.corpus().first(1_000_000);
      emptyTopic();
      savers.sealing(
          some.size(),
          () -> new CorpusPublisher(kafka, some, CorpusPublisher.EVENTS_A_RECORD).publish(1));
      context
          .list("A custom pipeline, beside an idle store")
          .row(
              named("by-application.xml", some.size()),
              () -> {
                ExamplePipeline pipeline = new ExamplePipeline(sandbox, "p" + UUID.randomUUID());
                Duration cpu = savers.cpu(() -> pipeline.run(some.size()));
                pipeline.finish(some.size());
                return List.of(Measurement.rate(some.size(), cpu));
              })
          .print();
    }

    void twoSavers() throws Exception {
      savers.scale(2);
      ResultTable table = context.list("Two savers on HDFS, the second new");
      addRow(table, "The corpus", context.corpus(), 2);
      table.print();
      savers.scale(1);
    }

    void manyPrograms() throws Exception {
      Corpus all = context.corpus().first(1_000_000).as(InputShape.MANY_PROGRAMS);

      once("Many programs in one saver, " + FEW_EVENTS_A_RECORD + " events a record, once")
          .row(
              named(InputShape.MANY_PROGRAMS + ", sealed", all.size()),
              () -> savers.sealing(all.size(), () -> trickle(all)))
          .print();
    }

    private void trickle(Corpus corpus) throws Exception {
      new CorpusPublisher(kafka, corpus, FEW_EVENTS_A_RECORD).publish(1);
    }

    /** Without compression, as CDAP's appender sends them. */
    private void publish(Corpus corpus, List<byte[]> records) {
      try (Kafka plain =
          new Kafka(kafka.brokers(), Map.of(ProducerConfig.BATCH_SIZE_CONFIG, 128 << 10))) {
        for (int i = 0; i < records.size(); i++) {
          CorpusEvent line = corpus.lines().get(i);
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

    private void addRow(ResultTable table, String name, Corpus corpus, int times) {
      CorpusPublisher load = new CorpusPublisher(kafka, corpus, CorpusPublisher.EVENTS_A_RECORD);
      long events = (long) times * corpus.size();
      table.row(named(name, events), () -> savers.sealing(events, () -> load.publish(times)));
    }

    private ResultTable once(String title) {
      return new SuiteContext(context.corpus(), 1, context.large(), context.directory())
          .list(title)
          .cold();
    }

    private static String named(String name, long events) {
      return "%s (%,d events)".formatted(name, events);
    }
  }
}
