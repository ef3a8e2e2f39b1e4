package io.logloom.sandbox;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.util.LogbackMDCAdapter;
import io.logloom.core.settings.KafkaSettings;
import io.logloom.core.settings.Settings;
import io.logloom.logback.LogloomAppender;
import io.logloom.master.cluster.ContainerSpec;
import io.logloom.master.cluster.Installation;
import io.logloom.master.cluster.programs.Programs;
import io.logloom.record.StreamId;
import io.logloom.sandbox.demo.Checkout;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.UUID;

/** Starts the instances of {@code --demo}. */
final class Demo {
  static final StreamId STREAM = new StreamId(StreamId.DEFAULT_NAMESPACE, "shop", "checkout");
  static final int INSTANCES = 3;

  private static final int MEMORY_MB = 512;

  private Demo() {}

  /** As {@code logloom run} would. */
  static void inContainers(Programs programs, Installation installation)
      throws IOException, InterruptedException {
    ContainerSpec containers = new ContainerSpec(INSTANCES, MEMORY_MB, 1, "");
    programs.launch(
        new Programs.Order(
            STREAM, Checkout.class.getName(), List.of(), List.of(), containers, null),
        installation.jars("demo"));
  }

  /** Each thread has a Logback and an appender of its own, as a container would. */
  static void inThreads(Settings settings, StartedServices services) throws InterruptedException {
    String run = UUID.randomUUID().toString();
    for (int instance = 0; instance < INSTANCES; instance++) {
      LoggerContext logback = logback(settings, run, instance);
      Thread thread = new Thread(new Checkout(logback), "checkout-" + instance);
      thread.start();
      services.<AutoCloseable>add(
          () -> {
            thread.interrupt();
            thread.join();
            logback.stop();
          });
    }
  }

  private static LoggerContext logback(Settings settings, String run, int instance) {
    LoggerContext logback = new LoggerContext();
    logback.setMDCAdapter(new LogbackMDCAdapter());
    LogloomAppender appender = new LogloomAppender();
    appender.setContext(logback);
    appender.setBrokers(settings.get(KafkaSettings.BROKERS));
    appender.setTopic(settings.get(KafkaSettings.TOPIC));
    appender.setPartitionKey(
        settings.get(KafkaSettings.PARTITION_KEY).name().toLowerCase(Locale.ROOT));
    appender.setNamespace(STREAM.namespace());
    appender.setApplication(STREAM.application());
    appender.setProgram(STREAM.program());
    appender.setRun(run);
    appender.setInstance(Integer.toString(instance));
    appender.start();
    logback.getLogger(Logger.ROOT_LOGGER_NAME).addAppender(appender);
    return logback;
  }
}
