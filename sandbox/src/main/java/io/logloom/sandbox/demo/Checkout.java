package io.logloom.sandbox.demo;

import java.net.SocketTimeoutException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import org.slf4j.ILoggerFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;
import org.slf4j.spi.LoggingEventBuilder;

/** A shop's checkout that logs a few orders a second, of which some are slow and some fail. */
public final class Checkout implements Runnable {
  private static final List<String> ITEMS = List.of("kettle", "lamp", "bicycle", "atlas", "loom");
  private static final int SLOW_MILLIS = 800;
  private static final int FAILS_ONE_IN = 25;
  private static final Duration TROUBLE_EVERY = Duration.ofMinutes(4);
  private static final Duration TROUBLE_LASTS = Duration.ofSeconds(30);

  private final Logger orders;
  private final Logger payments;
  private final Random random = new Random();

  public Checkout(ILoggerFactory loggers) {
    orders = loggers.getLogger("com.example.shop.Orders");
    payments = loggers.getLogger("com.example.shop.Payments");
  }

  public static void main(String[] args) {
    new Checkout(LoggerFactory.getILoggerFactory()).run();
  }

  /** Runs until interrupted. */
  @Override
  public void run() {
    orders.info("The checkout is open");
    try {
      while (true) {
        takeOrder(String.valueOf(100_000 + random.nextInt(900_000)));
      }
    } catch (InterruptedException e) {
      orders.info("The checkout is closed");
    }
  }

  private void takeOrder(String order) throws InterruptedException {
    String item = ITEMS.get(random.nextInt(ITEMS.size()));
    orders
        .atInfo()
        .addKeyValue("order", order)
        .addKeyValue("item", item)
        .log("Order {} is for one {}", order, item);
    boolean trouble = bankIsInTrouble();
    int millis = 100 + random.nextInt(trouble ? 2 * SLOW_MILLIS : SLOW_MILLIS);
    Thread.sleep(millis);
    if (random.nextInt(trouble ? 2 : FAILS_ONE_IN) == 0) {
      Exception cause = new SocketTimeoutException("The bank did not answer");
      payment(Level.ERROR, order, millis)
          .setCause(new IllegalStateException("Charge failed", cause))
          .log("Order {} was not paid", order);
    } else if (millis > SLOW_MILLIS) {
      payment(Level.WARN, order, millis).log("Order {} was paid, but it took {} ms", order, millis);
    } else {
      payment(Level.INFO, order, millis).log("Order {} was paid in {} ms", order, millis);
    }
  }

  private LoggingEventBuilder payment(Level level, String order, int millis) {
    return payments.atLevel(level).addKeyValue("order", order).addKeyValue("millis", millis);
  }

  /** By the clock, so that all instances agree, and a chart has something to zoom in on. */
  private static boolean bankIsInTrouble() {
    return Instant.now().getEpochSecond() % TROUBLE_EVERY.toSeconds() < TROUBLE_LASTS.toSeconds();
  }
}
