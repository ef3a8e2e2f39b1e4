package io.logloom.agent;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.logloom.container.StandardStreams;
import io.logloom.publish.PrivateLibraries;
import io.logloom.publish.PublisherSettings;
import io.logloom.publish.SharedPublisher;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** What {@code -javaagent} starts. The settings are the system properties {@code logloom.*}. */
public final class JavaAgent implements ClassFileTransformer {
  private static volatile @Nullable JavaAgent running;

  final SharedPublisher publisher;
  final boolean callerData;
  private final Weaver weaver = PrivateLibraries.create("io.logloom.weave.AsmWeaver", Weaver.class);

  private JavaAgent(PublisherSettings settings) {
    callerData = settings.callerData();
    publisher = SharedPublisher.acquire(settings);
  }

  /** Never throws, since the JVM would then refuse to run the program. */
  public static void premain(@Nullable String arguments, Instrumentation instrumentation) {
    try {
      // With a cluster-wide set-up, the agent may be given twice, or to Logloom's own JVMs.
      if (running != null || System.getProperty("logloom.log.dir") != null) {
        return;
      }
      if (arguments != null && !arguments.isEmpty()) {
        throw new IllegalArgumentException("the agent takes -Dlogloom.* options, not arguments");
      }
      JavaAgent agent =
          new JavaAgent(PublisherSettings.overSystemProperties(Collections.emptyMap()));
      running = agent;
      instrumentation.addTransformer(agent);
      StandardStreams.captureThoseOfContainer(agent.publisher);
    } catch (RuntimeException | LinkageError e) {
      Object cause = e instanceof IllegalArgumentException ? e.getMessage() : e;
      SharedPublisher.report("logs will not be sent: " + cause);
    }
  }

  static @Nullable JavaAgent running() {
    return running;
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] classFile) {
    HookPoint point = HookPoint.in(name);
    try {
      return point == null || isBridge(point, classFile) ? null : weaver.weave(classFile, point);
    } catch (RuntimeException | LinkageError e) {
      SharedPublisher.report("cannot attach to " + name + ": " + e);
      return null;
    }
  }

  /** A bridge has Log4j 1's class names, but another framework ships its events. */
  private static boolean isBridge(HookPoint point, byte[] classFile) {
    if (point != HookPoint.LOG4J_1) {
      return false;
    }
    String constants = new String(classFile, ISO_8859_1);
    return constants.contains("org/apache/logging/log4j/") || constants.contains("org/slf4j/");
  }
}
