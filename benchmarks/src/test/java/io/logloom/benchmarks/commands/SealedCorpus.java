package io.logloom.benchmarks.commands;

import io.logloom.benchmarks.CorpusPublisher;
import io.logloom.benchmarks.SuiteContext;
import io.logloom.it.harness.Kafka;
import io.logloom.it.harness.RunningSandbox;

/** Something for the commands and the pages to read. */
final class SealedCorpus {
  private SealedCorpus() {}

  /** A sandbox that has the corpus in the namespace {@code benchmark}. */
  static RunningSandbox start(SuiteContext context) throws Exception {
    RunningSandbox sandbox = RunningSandbox.start(context.newDirectory("sandbox"));
    try (Kafka kafka = Kafka.of(sandbox)) {
      new CorpusPublisher(kafka, context.corpus(), CorpusPublisher.EVENTS_A_RECORD).publish(1);
      sandbox.logloom().succeed("flush");
      return sandbox;
    } catch (Exception | AssertionError e) {
      sandbox.close();
      throw e;
    }
  }
}
