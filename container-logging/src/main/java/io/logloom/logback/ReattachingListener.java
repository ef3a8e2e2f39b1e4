package io.logloom.logback;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.LoggerContextListener;

/** Attaches a component again whenever a reconfiguration resets Logback. */
final class ReattachingListener implements LoggerContextListener {
  private final LoggerContext loggers;
  private final Runnable attach;
  private final Runnable detach;

  ReattachingListener(LoggerContext loggers, Runnable attach, Runnable detach) {
    this.loggers = loggers;
    this.attach = attach;
    this.detach = detach;
  }

  void begin() {
    loggers.addListener(this);
    attach.run();
  }

  void end() {
    loggers.removeListener(this);
    detach.run();
  }

  @Override
  public boolean isResetResistant() {
    return true;
  }

  @Override
  public void onReset(LoggerContext context) {
    attach.run();
  }

  @Override
  public void onStart(LoggerContext context) {}

  @Override
  public void onStop(LoggerContext context) {}

  @Override
  public void onLevelChange(Logger logger, Level level) {}
}
