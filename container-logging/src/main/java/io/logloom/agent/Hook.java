package io.logloom.agent;

import io.logloom.input.FrameworkAdapter;
import io.logloom.input.LoggedEvent;
import io.logloom.marker.CurrentEvent;
import io.logloom.marker.LoggingCalls;
import io.logloom.marker.ShippedOutput;
import io.logloom.publish.Input;
import io.logloom.publish.PublisherThreads;
import io.logloom.publish.SharedPublisher;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** What a {@link HookPoint} calls. Each woven class has its own. Thread-safe, and never throws. */
public final class Hook implements BiConsumer<Object, Object>, Input {
  private final AtomicReference<@Nullable FrameworkAdapter> adapter = new AtomicReference<>();
  private final AtomicBoolean hasFailed = new AtomicBoolean();

  /** Whether the program's own appender shipped the last event. True until there is one. */
  private volatile boolean idle = true;

  /** The argument is null when the method returns. */
  @Override
  public void accept(Object receiver, @Nullable Object argument) {
    JavaAgent agent = JavaAgent.running();
    if (agent == null) {
      return;
    } else if (argument == null) {
      if (LoggingCalls.end()) {
        agent.publisher.flushIfExiting();
      } else {
        SharedPublisher.markers().afterWrite();
      }
      return;
    } else if (PublisherThreads.isCurrent()) {
      return;
    }
    try {
      FrameworkAdapter known = adapter.get();
      FrameworkAdapter current =
          known != null ? known : connect(agent.publisher, receiver, argument);
      if (current != null) {
        ship(agent, current, receiver, argument);
      }
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      agent.publisher.countUnreadable();
      if (!hasFailed.getAndSet(true)) {
        SharedPublisher.report("cannot read an event of " + receiver.getClass() + ": " + e);
      }
    }
  }

  @Override
  public void setLevels(Map<String, String> levels) {
    FrameworkAdapter current = adapter.get();
    if (current != null) {
      current.setLevels(current.hasAppender() ? Collections.emptyMap() : levels);
    }
  }

  @Override
  public List<ShippedOutput> outputs() {
    FrameworkAdapter current = adapter.get();
    return current == null || idle ? Collections.emptyList() : current.outputs();
  }

  private void ship(JavaAgent agent, FrameworkAdapter from, Object logger, Object logged) {
    boolean hasAppender = from.hasAppender();
    if (hasAppender != idle) {
      // The markers must know before the event is written.
      idle = hasAppender;
      if (!hasAppender) {
        SharedPublisher.markers().attach(this);
      }
      SharedPublisher.markers().renew(this);
    }
    LoggedEvent event = hasAppender ? null : from.take(logger, logged, agent.callerData);
    if (event != null) {
      LoggingCalls.begin();
      event.addTo(agent.publisher, from.framework());
    }
    CurrentEvent.set(hasAppender ? null : from.framework(), event != null);
  }

  /** Takes no lock, since the caller may hold any of the framework's. */
  private @Nullable FrameworkAdapter connect(
      SharedPublisher publisher, Object receiver, Object argument)
      throws ReflectiveOperationException {
    for (Class<?> type = receiver.getClass(); type != null; type = type.getSuperclass()) {
      HookPoint point = HookPoint.in(type.getName().replace('.', '/'));
      if (point == null) {
        continue;
      }
      String name = point.adapter();
      if (name == null) {
        publisher.joinYarnApplication(argument.toString());
        return null;
      }
      Class<?> found = AdapterLoader.load(name, type.getClassLoader());
      FrameworkAdapter made =
          (FrameworkAdapter) found.getConstructor(Object.class).newInstance(receiver);
      if (adapter.compareAndSet(null, made)) {
        publisher.attach(this);
      }
      break;
    }
    return adapter.get();
  }
}
