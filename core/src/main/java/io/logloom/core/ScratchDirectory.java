package io.logloom.core;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A local directory that is deleted on closing, with all that it holds. */
public record ScratchDirectory(Path path) implements Closeable {
  /** Java's directory for temporary files. */
  public static final Path TEMPORARY = Path.of(System.getProperty("java.io.tmpdir"));

  private static final Logger LOG = LoggerFactory.getLogger(ScratchDirectory.class);
  private static final Pattern NAME = Pattern.compile("logloom-[a-z]+-pid(\\d{1,10})-\\d+");

  /** A new one among the temporary files, which only this user can read. */
  public static ScratchDirectory create(String purpose) throws IOException {
    return create(TEMPORARY, purpose);
  }

  /** The purpose is one word in lower case. */
  public static ScratchDirectory create(Path parent, String purpose) throws IOException {
    String prefix = "logloom-%s-pid%d-".formatted(purpose, ProcessHandle.current().pid());
    return new ScratchDirectory(Files.createTempDirectory(parent, prefix));
  }

  /** Deletes those that this user's processes have left behind, by being killed. */
  public static void deleteAbandoned(Path parent) {
    try (ScratchDirectory own = create(parent, "cleanup")) {
      UserPrincipal user = Files.getOwner(own.path);
      for (Path path : MoreFiles.listFiles(parent)) {
        Matcher name = NAME.matcher(path.getFileName().toString());
        if (name.matches()
            && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty()
            && Files.getOwner(path, LinkOption.NOFOLLOW_LINKS).equals(user)) {
          new ScratchDirectory(path).close();
        }
      }
    } catch (IOException e) {
      LOG.warn("Cannot delete old temporary files in {}: {}", parent, e.toString());
    }
  }

  @Override
  public void close() throws IOException {
    if (Files.exists(path)) {
      MoreFiles.deleteRecursively(path, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }
}
