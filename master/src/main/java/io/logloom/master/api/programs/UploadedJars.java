package io.logloom.master.api.programs;

import io.logloom.http.BoundedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;

/** The body of a launch: a zip archive of the program's jars, in the order of its class path. */
final class UploadedJars {
  static final long MAX_BYTES = 2L << 30;

  private static final int MAX_JARS = 2_000;
  private static final int MAX_NAME_LENGTH = 100;

  private UploadedJars() {}

  /** Throws {@link IllegalArgumentException} for anything but an archive of jars. */
  static List<Path> unpack(InputStream body, Path directory) throws IOException {
    List<Path> jars = new ArrayList<>();
    ZipInputStream archive = new ZipInputStream(body);
    InputStream inflated = new BoundedInputStream(archive, MAX_BYTES);
    try {
      for (ZipEntry entry = archive.getNextEntry(); entry != null; entry = archive.getNextEntry()) {
        if (jars.size() == MAX_JARS) {
          throw new IllegalArgumentException("A program may have at most " + MAX_JARS + " jars");
        }
        if (!entry.isDirectory()) {
          Path own = Files.createDirectory(directory.resolve(Integer.toString(jars.size())));
          Path jar = own.resolve(fileName(entry));
          Files.copy(inflated, jar);
          jars.add(jar);
        }
      }
    } catch (ZipException e) {
      throw new IllegalArgumentException("The body is a damaged zip archive: " + e.getMessage(), e);
    }
    body.transferTo(OutputStream.nullOutputStream());
    if (jars.isEmpty()) {
      throw new IllegalArgumentException("The body must be a zip archive of the program's jars");
    }
    for (Path jar : jars) {
      checkIsJar(jar);
    }
    return jars;
  }

  /** The client's name is only a label, for messages and stack traces; it is never a path. */
  private static String fileName(ZipEntry entry) {
    String name = entry.getName().substring(entry.getName().lastIndexOf('/') + 1);
    String plain = name.replaceFirst("\\.jar$", "").replaceAll("[^\\w.-]", "_");
    return plain.substring(0, Math.min(plain.length(), MAX_NAME_LENGTH)) + ".jar";
  }

  private static void checkIsJar(Path file) throws IOException {
    try {
      new ZipFile(file.toFile()).close();
    } catch (ZipException e) {
      throw new IllegalArgumentException(
          file.getFileName() + " is not a jar: " + e.getMessage(), e);
    }
  }
}
