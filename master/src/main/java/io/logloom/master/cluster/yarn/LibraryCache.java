package io.logloom.master.cluster.yarn;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.UUID;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.twill.filesystem.FileContextLocationFactory;
import org.apache.twill.filesystem.Location;
import org.apache.twill.internal.Constants;
import org.apache.twill.internal.io.LocationCache;

/**
 * The archives that all launches of one version share, uploaded by the first. They lie beside the
 * applications' directories, in a directory that is named for their content.
 */
final class LibraryCache implements LocationCache {
  static final String DIRECTORY = "lib";

  private final FileContextLocationFactory locations;
  private final FileContext files;
  private final SortedMap<String, java.nio.file.Path> libraries;
  private final Path version;
  private final InstantSource clock;

  /** {@code libraries} are local files, by the names that they get in a container. */
  LibraryCache(
      FileContextLocationFactory locations,
      SortedMap<String, java.nio.file.Path> libraries,
      InstantSource clock)
      throws IOException {
    this.locations = locations;
    this.files = locations.getFileContext();
    this.libraries = libraries;
    this.clock = clock;
    this.version =
        new Path(locations.create(DIRECTORY).append(LaunchFingerprint.of(libraries)).toURI());
  }

  /** Twill puts the jars of its own archive on every class path, so ours take that one's place. */
  @Override
  public Location get(String name, Loader twills) throws IOException {
    Path archive = new Path(version, name);
    if (!files.util().exists(archive)) {
      upload(archive, name.equals(Constants.Files.TWILL_JAR) ? new Packer() : twills);
    }
    files.setTimes(version, clock.millis(), -1);
    return locations.create(archive.toUri());
  }

  /** YARN refuses a file whose time has changed, so another master's upload must stay. */
  private void upload(Path archive, Loader loader) throws IOException {
    Path partial = archive.suffix("." + UUID.randomUUID());
    try {
      loader.load(archive.getName(), locations.create(partial.toUri()));
      files.rename(partial, archive);
    } catch (FileAlreadyExistsException sameContent) {
      // Then that one is used.
    } finally {
      files.delete(partial, false);
    }
  }

  /** Removes the other versions that no application's files name, nor a recent launch has used. */
  void removeUnused(Duration recent) throws IOException {
    for (FileStatus other : glob(new Path(version.getParent(), "*"))) {
      String name = other.getPath().getName();
      if (!name.equals(version.getName())
          && other.getModificationTime() < clock.millis() - recent.toMillis()
          && !isNamedByApplication(name)) {
        files.delete(other.getPath(), true);
      }
    }
  }

  /** An application master reads from these lists what each of its containers needs. */
  private boolean isNamedByApplication(String name) throws IOException {
    for (FileStatus list : glob(new Path(version.getParent().getParent(), "*/*/localizeFiles*"))) {
      try (InputStream in = files.open(list.getPath())) {
        if (new String(in.readAllBytes(), UTF_8).contains(name)) {
          return true;
        }
      } catch (FileNotFoundException ended) {
        // Its application has just removed its files.
      }
    }
    return false;
  }

  private FileStatus[] glob(Path pattern) throws IOException {
    return Objects.requireNonNullElse(files.util().globStatus(pattern), new FileStatus[0]);
  }

  private final class Packer extends Loader {
    @Override
    public void load(String name, Location target) throws IOException {
      try (ZipOutputStream zip = new ZipOutputStream(target.getOutputStream())) {
        for (Map.Entry<String, java.nio.file.Path> library : libraries.entrySet()) {
          boolean compressed = library.getKey().endsWith(".jar");
          zip.setLevel(compressed ? Deflater.NO_COMPRESSION : Deflater.BEST_SPEED);
          zip.putNextEntry(new ZipEntry(library.getKey()));
          Files.copy(library.getValue(), zip);
        }
      }
    }
  }
}
