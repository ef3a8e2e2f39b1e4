package io.logloom.fileinput.registry;

import io.logloom.fileinput.FileNames;
import io.logloom.fileinput.SourceIds;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * A file's metadata. It distinguishes a file that has grown or been rotated from a later file that
 * begins with the same text.
 *
 * @param directory a hash of the machine and the directory, or 0 for a part of another file
 * @param key a hash of the device and the inode; a constant on file systems without them
 * @param modified in nanoseconds since 1970
 */
public record FileStamp(long directory, long key, long size, long modified, Stage stage) {
  /** For a container's file inside the output of {@code yarn logs} or an aggregated log. */
  public static final FileStamp NONE = new FileStamp(0, 0, 0, 0, Stage.LIVE);

  /** What the file's name says about it, in the order of a file's life. */
  public enum Stage {
    LIVE,
    ROTATED,
    COMPRESSED;

    public static Stage of(String name) {
      if (FileNames.unrotated(name).equals(name)) {
        return LIVE;
      }
      return name.matches(".+\\.(gz|bz2|xz|zst)") ? COMPRESSED : ROTATED;
    }
  }

  /** {@code directory} includes the machine's name. */
  public static FileStamp of(
      String directory, String name, String key, long size, Instant modified) {
    long nanos = TimeUnit.SECONDS.toNanos(modified.getEpochSecond()) + modified.getNano();
    return new FileStamp(
        SourceIds.hash(directory), SourceIds.hash(key), size, nanos, Stage.of(name));
  }

  /** The machine's name and the directory's real path, with links resolved. */
  public static String localDirectory(String machine, Path directory) {
    try {
      return machine + ":" + directory.toRealPath();
    } catch (IOException removed) {
      return machine + ":" + directory.toAbsolutePath().normalize();
    }
  }

  public boolean isBeside(FileStamp other) {
    return directory != 0 && directory == other.directory;
  }

  /**
   * Whether this file, which begins with all the text of an earlier one, is that file.
   *
   * @param isUnique whether another run is unlikely to print the same text
   * @param isElsewhere whether another file in the directory now has the earlier one's text
   */
  public boolean continues(FileStamp earlier, boolean isUnique, BooleanSupplier isElsewhere) {
    boolean isSameInode = key == earlier.key;
    if (!isBeside(earlier) || (isSameInode && modified == earlier.modified)) {
      return true;
    } else if (stage == earlier.stage) {
      return (isUnique || (isSameInode && size > earlier.size)) && !isElsewhere.getAsBoolean();
    }
    // A rotated copy is written after its original, and compressing keeps the time.
    boolean isCopy = stage.compareTo(earlier.stage) > 0;
    FileStamp copy = isCopy ? this : earlier;
    FileStamp original = isCopy ? earlier : this;
    if (copy.modified > original.modified
        || (copy.modified == original.modified && copy.stage == Stage.COMPRESSED)) {
      return true;
    }
    return (isCopy || (isUnique && stage != Stage.LIVE)) && !isElsewhere.getAsBoolean();
  }

  /** Whether this file, which is shorter than an earlier one, has overwritten that one. */
  public boolean replaces(FileStamp earlier) {
    return isBeside(earlier) && stage == earlier.stage && modified > earlier.modified;
  }
}
