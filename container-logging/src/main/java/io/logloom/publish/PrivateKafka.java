package io.logloom.publish;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;

/**
 * Finds the Kafka transport. In the jar that users get, it lies with Kafka's client and zstd under
 * a folder where the program cannot see them, and is loaded so that they cannot see the program.
 * Elsewhere it is on the class path.
 */
final class PrivateKafka extends URLClassLoader {
  private static final String TRANSPORT = "io.logloom.kafka.KafkaTransport";
  private static final String FOLDER = "META-INF/logloom/private/";
  private static final ClassLoader OURS = PrivateKafka.class.getClassLoader();
  private static final ClassLoader LOADER = chooseLoader();

  private PrivateKafka(URL folder) {
    super(new URL[] {folder}, ClassLoader.getSystemClassLoader().getParent());
  }

  /** To be called on the thread that will use the transport. */
  static Transport open(PublisherSettings settings) throws IOException {
    // Kafka looks for the classes that its settings name in the context class loader.
    Thread.currentThread().setContextClassLoader(LOADER);
    try {
      return (Transport)
          LOADER.loadClass(TRANSPORT).getConstructor(PublisherSettings.class).newInstance(settings);
    } catch (ReflectiveOperationException e) {
      throw e.getCause() instanceof IOException
          ? (IOException) e.getCause()
          : new IOException(
              "Cannot load Kafka's client: " + (e.getCause() == null ? e : e.getCause()), e);
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    boolean shared = name.startsWith("io.logloom.") && !name.startsWith(TRANSPORT);
    return shared ? OURS.loadClass(name) : super.findClass(name);
  }

  private static ClassLoader chooseLoader() {
    // Found through a file, because repackaged jars often have no entries for folders.
    String file = TRANSPORT.replace('.', '/') + ".class";
    URL found = OURS.getResource(FOLDER + file);
    if (found == null) {
      return OURS;
    }
    try {
      return new PrivateKafka(new URL(found, "../../../"));
    } catch (IOException e) {
      throw new IllegalStateException("Cannot find the folder of " + found, e);
    }
  }
}
