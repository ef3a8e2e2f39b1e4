package io.logloom.it.programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.reflect.ClassPath;
import io.logloom.it.harness.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;

/** Packs this package's programs as a user would. */
public final class Programs {
  private Programs() {}

  /** A jar of the programs, and of the given files by their names. */
  public static Path jar(Map<String, String> files) throws IOException {
    Path jar = Product.newDirectory("jar-").resolve("my programs.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      for (ClassPath.ClassInfo type :
          ClassPath.from(Programs.class.getClassLoader())
              .getTopLevelClasses(Programs.class.getPackageName())) {
        out.putNextEntry(new JarEntry(type.getResourceName()));
        type.asByteSource().copyTo(out);
      }
      for (Map.Entry<String, String> file : files.entrySet()) {
        out.putNextEntry(new JarEntry(file.getKey()));
        out.write(file.getValue().getBytes(UTF_8));
      }
    }
    return jar;
  }
}
