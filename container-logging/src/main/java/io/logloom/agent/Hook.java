package io.logloom.agent;

import io.logloom.input.FrameworkAdapter;
import io.logloom.input.LoggedEvent;
import io.logloom.publish.Input;
import io.logloom.publish.PublisherThreads;
import io.logloom.publish.SharedPublisher;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** What a {@link HookPoint} calls. Each woven class has its own. Thread-safe, and never throws. */
public final class Hook implements BiConsumer<Object, Object>, Input {
  private final AtomicReference<@Nullable FrameworkAdapter> adapter = new AtomicReference<>();
  private final AtomicBoolean hasFailed = new AtomicBoolean();

  @Override
  public void accept(Object receiver, Object argument) {
    JavaAgent agent = JavaAgent.running();
    if (agent == null || PublisherThreads.isCurrent()) {
      return;
    }
    try {
      FrameworkAdapter known = adapter.get();
      FrameworkAdapter current =
          known != null ? known : connect(agent.publisher, receiver, argument);
      if (current != null && !current.hasAppender()) {
        LoggedEvent event = current.take(receiver, argument, agent.callerData);
        if (event != null) {
          agent.publisher.publish(event);
        }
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
  public Collection<Path> loggedFiles() {
    FrameworkAdapter current = adapter.get();
    return current == null || current.hasAppender()
        ? Collections.emptyList()
        : current.loggedFiles();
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
        publisher.renewMarkers();
      }
      break;
    }
    return adapter.get();
  }
}
