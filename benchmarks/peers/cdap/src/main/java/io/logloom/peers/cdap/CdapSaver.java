package io.logloom.peers.cdap;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.core.joran.spi.JoranException;
import com.google.common.util.concurrent.AbstractIdleService;
import com.google.gson.Gson;
import io.cdap.cdap.common.conf.CConfiguration;
import io.cdap.cdap.common.metrics.NoOpMetricsCollectionService;
import io.cdap.cdap.logging.framework.LocalAppenderContext;
import io.cdap.cdap.logging.meta.Checkpoint;
import io.cdap.cdap.logging.meta.CheckpointManager;
import io.cdap.cdap.logging.meta.KafkaOffset;
import io.cdap.cdap.logging.pipeline.LogPipelineConfigurator;
import io.cdap.cdap.logging.pipeline.LogProcessorPipelineContext;
import io.cdap.cdap.logging.pipeline.kafka.KafkaLogProcessorPipeline;
import io.cdap.cdap.logging.pipeline.kafka.KafkaPipelineConfig;
import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import org.apache.twill.common.Cancellable;
import org.apache.twill.filesystem.LocalLocationFactory;
import org.apache.twill.kafka.client.BrokerInfo;
import org.apache.twill.kafka.client.BrokerService;
import org.slf4j.LoggerFactory;

/**
 * CDAP's own pipeline, from a topic of one partition to Avro files: {@code CdapSaver HOST:PORT
 * TOPIC DIRECTORY}. It prints the offset of each checkpoint. It is spared what it does besides in a
 * real CDAP: metrics, the tables of files and of checkpoints, and ZooKeeper.
 */
public final class CdapSaver {
  private static final int PARTITION = 0;
  private static final long BUFFER_BYTES = 256 << 20;
  private static final long DELAY_MILLIS = 2_000;
  private static final int FETCH_BYTES = 1 << 20;
  private static final long CHECKPOINT_MILLIS = 1_000;

  private CdapSaver() {}

  public static void main(String[] args) throws JoranException {
    ((Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME)).setLevel(Level.WARN);
    KafkaPipelineConfig config =
        new KafkaPipelineConfig(
            args[1], Set.of(PARTITION), BUFFER_BYTES, DELAY_MILLIS, FETCH_BYTES, CHECKPOINT_MILLIS);
    new KafkaLogProcessorPipeline(
            writingTo(new File(args[2])), new PrintedCheckpoints(), new OneBroker(args[0]), config)
        .startAndWait();
  }

  private static LogProcessorPipelineContext writingTo(File directory) throws JoranException {
    LocalAppenderContext appenders =
        new LocalAppenderContext(
            transaction -> {},
            new LocalLocationFactory(directory),
            new NoOpMetricsCollectionService()) {
          /** Instance 0 would also look for expired files. */
          @Override
          public int getInstanceId() {
            return 1;
          }
        };
    CConfiguration defaults = CConfiguration.create();
    LogPipelineConfigurator configurator = new LogPipelineConfigurator(defaults);
    configurator.setContext(appenders);
    configurator.doConfigure(CdapSaver.class.getResource("/cdap-log-pipeline.xml"));
    appenders.getLogger(Logger.ROOT_LOGGER_NAME).detachAppender("METRICS");
    return new LogProcessorPipelineContext(
        defaults, "cdap", appenders, appenders.getMetricsContext(), appenders.getInstanceId());
  }

  private static final class PrintedCheckpoints implements CheckpointManager<KafkaOffset> {
    @Override
    public void saveCheckpoints(Map<Integer, ? extends Checkpoint<KafkaOffset>> checkpoints) {
      System.out.println(checkpoints.get(PARTITION).getOffset().getNextOffset());
    }

    @Override
    public Map<Integer, Checkpoint<KafkaOffset>> getCheckpoint(Set<Integer> partitions) {
      return Map.of();
    }

    @Override
    public Checkpoint<KafkaOffset> getCheckpoint(int partition) {
      throw new UnsupportedOperationException();
    }
  }

  private static final class OneBroker extends AbstractIdleService implements BrokerService {
    private final String address;
    private final BrokerInfo broker;

    OneBroker(String address) {
      this.address = address;
      // Twill makes these only from the JSON in ZooKeeper.
      String json = "{host: '%s', port: %s}".formatted((Object[]) address.split(":"));
      this.broker = new Gson().fromJson(json, BrokerInfo.class);
    }

    @Override
    public BrokerInfo getLeader(String topic, int partition) {
      return broker;
    }

    @Override
    public Iterable<BrokerInfo> getBrokers() {
      return List.of(broker);
    }

    @Override
    public String getBrokerList() {
      return address;
    }

    @Override
    public Cancellable addChangeListener(BrokerChangeListener listener, Executor executor) {
      return () -> {};
    }

    @Override
    protected void startUp() {}

    @Override
    protected void shutDown() {}
  }
}
