package io.logloom.benchmarks.peers;

import io.logloom.benchmarks.SuiteContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Flume agents. */
final class Flume {
  /** The channel is the topic itself, so no source has to copy the events into it. */
  private static final String FROM_KAFKA =
      """
      agent.channels = channel
      agent.channels.channel.type = org.apache.flume.channel.kafka.KafkaChannel
      agent.channels.channel.kafka.bootstrap.servers = %1$s
      agent.channels.channel.kafka.topic = %2$s
      agent.channels.channel.parseAsFlumeEvent = false
      agent.channels.channel.migrateZookeeperOffsets = false
      agent.channels.channel.kafka.consumer.group.id = %2$s
      agent.channels.channel.kafka.consumer.auto.offset.reset = earliest
      agent.channels.channel.kafka.consumer.max.poll.records = %3$d
      agent.channels.channel.kafka.consumer.max.partition.fetch.bytes = 4194304
      agent.channels.channel.kafka.consumer.receive.buffer.bytes = -1
      agent.channels.channel.kafka.consumer.session.timeout.ms = 1800000
      agent.channels.channel.kafka.consumer.max.poll.interval.ms = 1800000
      agent.sinks = sink
      agent.sinks.sink.channel = channel
      agent.sinks.sink.type = hdfs
      agent.sinks.sink.hdfs.path = file:%4$s
      agent.sinks.sink.hdfs.fileType = %5$s
      agent.sinks.sink.hdfs.codeC = %6$s
      agent.sinks.sink.hdfs.batchSize = %3$d
      agent.sinks.sink.hdfs.emptyInUseSuffix = true
      agent.sinks.sink.hdfs.rollInterval = 0
      agent.sinks.sink.hdfs.rollSize = 0
      agent.sinks.sink.hdfs.rollCount = 0
      agent.sinks.sink.hdfs.callTimeout = 0
      """;

  /** A full channel makes the source wait, for longer than the sink sleeps when it is idle. */
  private static final String FROM_SYSLOG =
      """
      agent.sources = source
      agent.sources.source.channels = channel
      agent.sources.source.type = multiport_syslogtcp
      agent.sources.source.host = 127.0.0.1
      agent.sources.source.ports = %1$d
      agent.sources.source.numProcessors = 1
      agent.sources.source.eventSize = 8192
      agent.sources.source.batchSize = 1000
      agent.sources.source.readBufferSize = 65536
      agent.channels = channel
      agent.channels.channel.type = memory
      agent.channels.channel.capacity = 10000
      agent.channels.channel.transactionCapacity = 1000
      agent.channels.channel.keep-alive = 10
      agent.sinks = sink
      agent.sinks.sink.channel = channel
      agent.sinks.sink.type = file_roll
      agent.sinks.sink.sink.directory = %2$s
      agent.sinks.sink.sink.batchSize = 1000
      agent.sinks.sink.sink.rollInterval = 0
      """;

  /** Local files without Hadoop's checksums. */
  private static final String CORE_SITE =
      """
      <configuration>
        <property><name>fs.file.impl</name><value>org.apache.hadoop.fs.RawLocalFileSystem</value></property>
        <property><name>io.file.buffer.size</name><value>262144</value></property>
        <property><name>zlib.compress.level</name><value>%s</value></property>
      </configuration>
      """;

  /** How the sink writes its files. */
  enum Format {
    TEXT("DataStream", "", "DEFAULT_COMPRESSION"),
    GZIP("CompressedStream", "gzip", "DEFAULT_COMPRESSION"),
    FASTEST_GZIP("CompressedStream", "gzip", "BEST_SPEED"),
    SNAPPY("CompressedStream", "snappy", "DEFAULT_COMPRESSION");

    private final String fileType;
    private final String codec;
    private final String gzipLevel;

    Format(String fileType, String codec, String gzipLevel) {
      this.fileType = fileType;
      this.codec = codec;
      this.gzipLevel = gzipLevel;
    }
  }

  private final SuiteContext context;
  private final String classPath;

  private Flume(SuiteContext context, String classPath) {
    this.context = context;
    this.classPath = classPath;
  }

  static Optional<Flume> fetch(SuiteContext context) throws IOException {
    return PeerBuild.classPath("flume").map(classPath -> new Flume(context, classPath));
  }

  ReadingPeer.Starter saver(Format format, int recordsABatch) {
    return (topic, store) -> {
      Path conf = context.newDirectory("flume");
      Files.writeString(conf.resolve("core-site.xml"), CORE_SITE.formatted(format.gzipLevel));
      String agent =
          FROM_KAFKA.formatted(
              topic.brokers(), topic.name(), recordsABatch, store, format.fileType, format.codec);
      return new ReadingPeer(start(conf, agent), topic::isCommitted, new TextFiles(store)::lines);
    };
  }

  PeerProcess syslogToFile(int port, Path store) throws IOException {
    return start(context.newDirectory("flume"), FROM_SYSLOG.formatted(port, store));
  }

  private PeerProcess start(Path conf, String agent) throws IOException {
    return PeerProcess.java(
        conf + ":" + classPath,
        "org.apache.flume.node.Application",
        "--name=agent",
        "--no-reload-conf",
        "--conf-file=" + Files.writeString(conf.resolve("agent.properties"), agent));
  }
}
