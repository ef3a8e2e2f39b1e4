package io.logloom.it.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Before the first test, archives the parsed and verified classes of a command and of a sandbox
 * (class data sharing), so that each starts a third sooner. {@link TestJava} uses the archives once
 * they exist. Making them takes half a minute, so only the profiles {@code slow} and {@code long}
 * let JUnit find this extension.
 */
public final class ClassArchives implements BeforeAllCallback {
  /** An archive fits a JVM whose class path begins with the one that it was made from. */
  enum Kind {
    COMMAND("%s/lib/cli/*"),
    SANDBOX("%1$s/lib/container/*:%1$s/lib/master/*:%1$s/lib/sandbox/*");

    private final String classPath;

    Kind(String classPath) {
      this.classPath = classPath;
    }

    /** As {@code bin/logloom} spells it. */
    String classPath() throws IOException {
      return classPath.formatted(Product.HOME.toRealPath());
    }

    Path archiveIn(Path javaHome) {
      return javaHome.resolve(this + ".jsa");
    }
  }

  private static boolean tried;

  @Override
  public void beforeAll(ExtensionContext context) throws IOException {
    if (!tried && TestJava.IS_QUICK) {
      tried = true;
      create();
    }
  }

  private static void create() throws IOException {
    Path lists = Product.newDirectory("class-lists-");
    Product server = listingClasses(Product.packaged(), lists, Kind.SANDBOX);
    try (RunningSandbox sandbox = RunningSandbox.start(server, lists.resolve("box"), "--demo")) {
      sandbox.logloom().run("flush");
      listingClasses(sandbox.logloom(), lists, Kind.COMMAND).run("logs", "system");
    }
    for (Kind kind : Kind.values()) {
      Path archive = kind.archiveIn(TestJava.HOME);
      archive.toFile().deleteOnExit();
      List<String> options =
          List.of(
              "-Xshare:dump",
              "-XX:SharedClassListFile=" + lists.resolve(kind.name()),
              "-XX:SharedArchiveFile=" + archive,
              "-cp",
              kind.classPath());
      Path java = Path.of(System.getProperty("java.home"), "bin", "java");
      try (Command dump = Product.packaged().startThrough(java, options)) {
        // Without the archive, the tests only take longer.
        if (dump.await().status() != 0) {
          Files.deleteIfExists(archive);
        }
      }
    }
  }

  private static Product listingClasses(Product product, Path lists, Kind kind) {
    return product.with(
        "JDK_JAVA_OPTIONS", "'-XX:DumpLoadedClassList=" + lists.resolve(kind.name()) + "'");
  }
}
