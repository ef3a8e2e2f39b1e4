package io.logloom.it.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Before the first test, archives the parsed and verified classes of a sandbox (class data
 * sharing), so that each starts a third sooner. {@link TestJava} uses the archive once it exists.
 * Making it takes half a minute, so only the profiles {@code slow} and {@code long} let JUnit find
 * this extension.
 */
public final class SandboxArchive implements BeforeAllCallback {
  static final String NAME = "sandbox.jsa";

  private static boolean tried;

  /** As {@code bin/logloom} spells it. The archive fits a JVM whose class path begins so. */
  static String classPath() throws IOException {
    return "%1$s/lib/container/*:%1$s/lib/master/*:%1$s/lib/sandbox/*"
        .formatted(Product.HOME.toRealPath());
  }

  @Override
  public void beforeAll(ExtensionContext context) throws IOException {
    if (!tried && TestJava.IS_QUICK) {
      tried = true;
      create();
    }
  }

  private static void create() throws IOException {
    Path list = Product.newDirectory("class-list-").resolve("classes");
    Product listing =
        Product.packaged().with("JDK_JAVA_OPTIONS", "'-XX:DumpLoadedClassList=" + list + "'");
    try (RunningSandbox sandbox =
        RunningSandbox.start(listing, list.resolveSibling("box"), "--demo")) {
      sandbox.logloom().run("flush");
      sandbox.logloom().run("logs", "system");
    }
    Path archive = TestJava.HOME.resolve(NAME);
    archive.toFile().deleteOnExit();
    List<String> options =
        List.of(
            "-Xshare:dump",
            "-XX:SharedClassListFile=" + list,
            "-XX:SharedArchiveFile=" + archive,
            "-cp",
            classPath());
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    try (Command dump = Product.packaged().startThrough(java, options)) {
      // Without the archive, the tests only take longer.
      if (dump.await().status() != 0) {
        Files.deleteIfExists(archive);
      }
    }
  }
}
