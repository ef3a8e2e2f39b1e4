package io.logloom.appender;

import io.logloom.embedded.EmbeddedKafka;
import io.logloom.kafka.TestTopic;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A broker for the class, and for each test a topic and a program that ships to it. */
abstract class WithKafka {
  static EmbeddedKafka kafka;

  @TempDir Path directory;
  TestTopic topic;
  ChildJvm program;

  @BeforeAll
  static void startKafka(@TempDir Path data) throws IOException {
    Awaitility.setDefaultTimeout(Duration.ofMinutes(1));
    kafka = EmbeddedKafka.start(data, 0);
  }

  @AfterAll
  static void stopKafka() {
    kafka.close();
  }

  @BeforeEach
  void createTopic() throws Exception {
    topic = TestTopic.on(kafka).create(2);
    program = new ChildJvm(directory, topic);
  }
}
