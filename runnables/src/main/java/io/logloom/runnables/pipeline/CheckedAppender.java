package io.logloom.runnables.pipeline;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.LoggingEventVO;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.AppenderBase;
import ch.qos.logback.core.OutputStreamAppender;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import ch.qos.logback.core.net.AbstractSocketAppender;
import ch.qos.logback.core.recovery.ResilientFileOutputStream;
import ch.qos.logback.core.sift.SiftingAppenderBase;
import ch.qos.logback.core.spi.AppenderAttachable;
import ch.qos.logback.core.spi.FilterReply;
import com.google.common.base.Throwables;
import com.google.common.collect.ImmutableList;
import io.logloom.pipeline.Syncable;
import java.io.Flushable;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Wraps a Logback appender, to detect the failures that Logback would swallow. */
final class CheckedAppender {
  final Appender<ILoggingEvent> appender;

  /** Logback's base classes swallow what {@code append} throws, so it is called directly. */
  private final @Nullable Method append;

  /** Logback serializes only its own classes of events. Any other ends the sending for good. */
  private final boolean serializes;

  CheckedAppender(Appender<ILoggingEvent> appender) {
    this.appender = appender;
    this.serializes = serializes(appender);
    try {
      Class<?> base = appender.getClass().getMethod("doAppend", Object.class).getDeclaringClass();
      if (base == AppenderBase.class || base == UnsynchronizedAppenderBase.class) {
        append = base.getDeclaredMethod("append", Object.class);
        append.setAccessible(true);
      } else {
        append = null;
      }
    } catch (NoSuchMethodException e) {
      throw new LinkageError("Logback's appenders have changed", e);
    }
  }

  void append(ILoggingEvent given) throws IOException {
    ILoggingEvent event = serializes ? LoggingEventVO.build(given) : given;
    if (append == null) {
      appender.doAppend(event);
    } else if (appender.getFilterChainDecision(event) != FilterReply.DENY) {
      try {
        synchronized (appender) {
          append.invoke(appender, event);
        }
      } catch (InvocationTargetException e) {
        Throwables.throwIfUnchecked(e.getTargetException());
        throw new IOException(e.getTargetException());
      } catch (IllegalAccessException e) {
        throw new LinkageError("It was made accessible", e);
      }
    }
  }

  void flush() throws IOException {
    flush(appender);
  }

  void sync() throws IOException {
    sync(appender);
  }

  private static boolean serializes(Appender<?> appender) {
    return appender instanceof AbstractSocketAppender<?>
        || inside(appender).stream().anyMatch(CheckedAppender::serializes);
  }

  private static void flush(Appender<?> appender) throws IOException {
    if (appender instanceof Flushable flushable) {
      flushable.flush();
    } else if (appender instanceof OutputStreamAppender<?> stream
        && stream.getOutputStream() != null) {
      stream.getOutputStream().flush();
    }
    for (Appender<?> inner : inside(appender)) {
      flush(inner);
    }
  }

  private static void sync(Appender<?> appender) throws IOException {
    if (appender instanceof Syncable syncable) {
      syncable.sync();
    } else if (appender instanceof OutputStreamAppender<?> stream
        && stream.getOutputStream() instanceof ResilientFileOutputStream file
        && file.getFile().isFile()) {
      file.getChannel().force(false);
    }
    for (Appender<?> inner : inside(appender)) {
      sync(inner);
    }
  }

  private static Collection<? extends Appender<?>> inside(Appender<?> appender) {
    if (appender instanceof AppenderAttachable<?> outer) {
      return ImmutableList.copyOf(outer.iteratorForAppenders());
    }
    return appender instanceof SiftingAppenderBase<?> sifter
        ? sifter.getAppenderTracker().allComponents()
        : List.of();
  }

  @Override
  public String toString() {
    return "appender '" + appender.getName() + "'";
  }
}
