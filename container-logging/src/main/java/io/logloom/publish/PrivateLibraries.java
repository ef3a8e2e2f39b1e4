package io.logloom.publish;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.regex.Pattern;

/**
 * Loads the classes that use third-party libraries. In the appender's jar, those classes and
 * libraries are in a private folder, isolated from the program in both directions. Elsewhere they
 * are simply on the class path.
 */
public final class PrivateLibraries extends URLClassLoader {
  private static final String TRANSPORT = "io.logloom.kafka.KafkaTransport";
  private static final Pattern SHARED = Pattern.compile("io\\.logloom\\.(?!kafka|json|weave).*");
  private static final String FOLDER = "META-INF/logloom/private/";
  private static final ClassLoader OURS = PrivateLibraries.class.getClassLoader();
  private static final ClassLoader LOADER = chooseLoader();

  private PrivateLibraries(URL folder) {
    super(new URL[] {folder}, ClassLoader.getSystemClassLoader().getParent());
  }

  /** A new instance of a private class. */
  public static <T> T create(String name, Class<T> type) {
    try {
      return type.cast(LOADER.loadClass(name).getConstructor().newInstance());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot load " + name, e);
    }
  }

  /** To be called on the thread that will use the transport. */
  static Transport openKafka(PublisherSettings settings) throws IOException {
    // Kafka looks for the classes that its settings name in the context class loader.
    Thread.currentThread().setContextClassLoader(LOADER);
    try {
      return (Transport)
          LOADER
              .loadClass(TRANSPORT)
              .getConstructor(PublisherSettings.class, boolean.class)
              .newInstance(settings, true);
    } catch (ReflectiveOperationException e) {
      throw e.getCause() instanceof IOException
          ? (IOException) e.getCause()
          : new IOException(
              "Cannot load Kafka's client: " + (e.getCause() == null ? e : e.getCause()), e);
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    return SHARED.matcher(name).matches() ? OURS.loadClass(name) : super.findClass(name);
  }

  private static ClassLoader chooseLoader() {
    // Found through a file, because repackaged jars often have no entries for folders.
    String file = TRANSPORT.replace('.', '/') + ".class";
    URL found = OURS.getResource(FOLDER + file);
    if (found == null) {
      return OURS;
    }
    try {
      return new PrivateLibraries(new URL(found, "../../../"));
    } catch (IOException e) {
      throw new IllegalStateException("Cannot find the folder of " + found, e);
    }
  }
}
