package io.logloom.sandbox.demo;

import java.net.SocketTimeoutException;
import java.util.List;
import java.util.Random;
import org.slf4j.ILoggerFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A shop's checkout that logs a few orders a second, of which some are slow and some fail. */
public final class Checkout implements Runnable {
  private static final List<String> ITEMS = List.of("kettle", "lamp", "bicycle", "atlas", "loom");
  private static final int SLOW_MILLIS = 800;
  private static final int FAILS_ONE_IN = 25;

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
    orders.atInfo().addKeyValue("order", order).log("Order {} is for one {}", order, item);
    int millis = 100 + random.nextInt(SLOW_MILLIS);
    Thread.sleep(millis);
    if (random.nextInt(FAILS_ONE_IN) == 0) {
      Exception cause = new SocketTimeoutException("The bank did not answer");
      payments.error(
          "Order {} was not paid", order, new IllegalStateException("Charge failed", cause));
    } else if (millis > SLOW_MILLIS) {
      payments.warn("Order {} was paid, but it took {} ms", order, millis);
    } else {
      payments.info("Order {} was paid in {} ms", order, millis);
    }
  }
}
