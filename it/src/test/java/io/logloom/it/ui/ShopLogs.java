package io.logloom.it.ui;

import io.logloom.it.harness.Kafka;
import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.Source;
import java.time.Duration;
import java.util.List;
import java.util.Random;

/** A quarter of an hour in a shop whose bank stops answering near the end, and a job that fails. */
final class ShopLogs {
  static final String JOB = "application_1798675200000_0042";
  static final String CAUSE = "java.net.SocketTimeoutException: The bank did not answer";
  static final String CONTAINER = "container_1798675200000_0042_01_000002";

  private static final long SPAN = Duration.ofMinutes(15).toMillis();
  private static final List<String> ITEMS = List.of("kettle", "lamp", "bicycle", "atlas", "loom");
  private static final String TRACE =
      """
      java.lang.IllegalStateException: Charge failed
      \tat com.example.shop.Payments.charge(Payments.java:88)
      \tat com.example.shop.Checkout.pay(Checkout.java:141)
      \tat com.example.shop.Checkout.takeOrder(Checkout.java:97)
      \tat com.example.shop.Retries.attempt(Retries.java:31)
      \tat java.base/java.util.concurrent.FutureTask.run(FutureTask.java:264)
      \tat java.base/java.lang.Thread.run(Thread.java:840)
      Caused by: %s
      \tat com.example.shop.BankClient.read(BankClient.java:212)
      \t... 6 more"""
          .formatted(CAUSE);

  private final Random random = new Random(1);
  private final long start = System.currentTimeMillis() - SPAN;
  private final Kafka kafka;

  private ShopLogs(Kafka kafka) {
    this.kafka = kafka;
  }

  static void publish(Kafka kafka) {
    ShopLogs shop = new ShopLogs(kafka);
    for (int node = 1; node <= 4; node++) {
      shop.checkout(node);
    }
    shop.warehouse();
    shop.failedJob();
  }

  private void checkout(int node) {
    Source source =
        EventSource.source("default", "shop", "checkout", "node" + node)
            .with(Attributes.RUN, "5b1c7e0a-93f4-4c57-8d21-6f0e2a9d4b38");
    try (EventSource writer = new EventSource(kafka, source)) {
      for (long at = 0; at < SPAN; at += random.nextInt(250 * node)) {
        order(writer, start + at, Math.exp(-Math.pow((at - 0.9 * SPAN) / (0.11 * SPAN), 2)));
      }
    }
  }

  /** {@code trouble} is from 0 to 1. */
  private void order(EventSource writer, long time, double trouble) {
    int order = 100_000 + random.nextInt(900_000);
    int millis = 90 + (int) (random.nextInt(300) * (1 + 6 * trouble));
    String payments = "com.example.shop.Payments";
    if (random.nextDouble() < 0.006 + 0.4 * trouble) {
      writer
          .event(time, Level.ERROR, payments, "Order %d was not paid".formatted(order))
          .throwable(TRACE)
          .field("order", "A" + order)
          .end();
    } else if (random.nextBoolean()) {
      String item = ITEMS.get(random.nextInt(ITEMS.size()));
      writer
          .event(
              time,
              Level.INFO,
              "com.example.shop.Orders",
              "Order %d has %d items".formatted(order, 2 + random.nextInt(5)))
          .field("item", item)
          .end();
    } else {
      boolean slow = millis > 370;
      String message = slow ? "Order %d was paid, but it took %d ms" : "Order %d was paid in %d ms";
      writer
          .event(time, slow ? Level.WARN : Level.INFO, payments, message.formatted(order, millis))
          .field("millis", millis)
          .end();
    }
  }

  private void warehouse() {
    try (EventSource writer =
        new EventSource(kafka, EventSource.source("default", "shop", "stock", "node5"))) {
      for (long at = 0; at < SPAN; at += random.nextInt(1_500)) {
        String message =
            "Shelf %d was counted: %d in stock".formatted(random.nextInt(400), random.nextInt(90));
        writer.event(start + at, Level.DEBUG, "com.example.shop.Stock", message).end();
      }
    }
  }

  private void failedJob() {
    Source source =
        EventSource.source("finance", "settlement", "nightly", "node7")
            .with(Attributes.RUN, JOB)
            .with(Attributes.YARN_APPLICATION, JOB)
            .with(Attributes.CONTAINER, CONTAINER);
    long time = start + SPAN / 2;
    try (EventSource writer = new EventSource(kafka, source)) {
      for (int batch = 0; batch < 120; batch++) {
        writer.event(time + batch * 1_000L, Level.INFO, "Settle", "Settled batch " + batch).end();
      }
      writer.event(time + 120_000, Level.ERROR, "Settle", "Giving up").throwable(TRACE).end();
    }
    Source nodeManager = EventSource.source("system", "services", "nodemanager", "node7");
    try (EventSource writer = new EventSource(kafka, nodeManager)) {
      String message = "Exit code from container %s is : 137".formatted(CONTAINER);
      writer.event(time + 121_000, Level.WARN, "ContainerExecutor", message).end();
    }
  }
}
