package io.logloom.fileinput.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.fileinput.markers.Coverage.Found;
import io.logloom.fileinput.markers.KeptRecords;
import io.logloom.fileinput.markers.MarkerRights;
import io.logloom.marker.Marker;
import io.logloom.parsers.LaunchScript;
import io.logloom.publish.PublisherSettings;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The files of a container that say how to send its logs: its launch script, and what its JVMs'
 * appenders have written. Every route gathers them before it reads a log.
 */
public final class SideFiles {
  public static final SideFiles NONE = new SideFiles("", List.of());

  /** A job must not use up a harvester's memory with its markers. */
  private static final int MAX_BYTES = 4 * Marker.MAX_BYTES;

  private static final int MAX_SCRIPT_BYTES = 4 << 20;

  /** A marker's text, which takes far less memory than the marker, and its kept records' file. */
  private record Marked(byte[] content, @Nullable ContainerFile kept) {}

  private final Map<String, String> names;
  private final boolean isLoglooms;
  private final List<Marked> markers;

  private SideFiles(String script, List<Marked> markers) {
    this.names = new HashMap<>(LaunchScript.namesIn(script));
    this.isLoglooms = script.contains("-Dlogloom.log.name=");
    this.markers = markers;
    markers.stream()
        .map(marked -> Marker.parse(marked.content).map(Marker::choice).orElse(Map.of()))
        .filter(chosen -> !chosen.isEmpty())
        .findFirst()
        .ifPresent(names::putAll);
  }

  /** Picks them from a container's files. Of files with one name, the last counts. */
  public static SideFiles of(List<ContainerFile> files) throws IOException {
    SortedMap<String, ContainerFile> byName = new TreeMap<>();
    files.stream().filter(file -> isOne(file.name())).forEach(it -> byName.put(it.name(), it));
    List<Marked> markers = new ArrayList<>();
    long bytes = 0;
    for (ContainerFile file : byName.values()) {
      if (file.name().startsWith(Marker.PREFIX) && bytes < MAX_BYTES) {
        byte[] content = read(file, Marker.MAX_BYTES);
        bytes += content.length;
        ContainerFile kept = byName.get(Marker.keptFileOf(file.name()));
        markers.add(new Marked(content, kept));
      }
    }
    ContainerFile script = byName.get(LaunchScript.NAME);
    try (InputStream text =
        script == null ? InputStream.nullInputStream() : script.opener().get()) {
      return new SideFiles(new String(text.readNBytes(MAX_SCRIPT_BYTES), UTF_8), markers);
    }
  }

  public static boolean isOne(String name) {
    return !isLog(name) || name.equals(LaunchScript.NAME);
  }

  /** Whether a file of this name has events. The launch script has, and a marker has not. */
  public static boolean isLog(String name) {
    return !name.startsWith(".logloom-") && !name.startsWith(".unfinished.logloom-");
  }

  /** The stream that the container asks for. */
  public StreamChoice choice() {
    return new StreamChoice(
        names.get(PublisherSettings.NAMESPACE),
        names.get(PublisherSettings.APPLICATION),
        names.get(PublisherSettings.PROGRAM));
  }

  /** Whether an appender has started, so that the {@link #choice} is final. */
  public boolean hasMarker() {
    return !markers.isEmpty();
  }

  /** Whether the container is one of Logloom's own services. */
  public boolean isLoglooms() {
    return isLoglooms;
  }

  /** Sends the markers' kept records, and returns the markers. */
  public List<Found> resolveMarkers(MarkerRights rights) {
    List<Found> found = new ArrayList<>();
    for (Marked marked : markers) {
      Marker marker = Marker.parse(marked.content).orElse(null);
      if (marker != null) {
        boolean counts = rights.accepts(marker) && sendKept(marker, marked, rights);
        found.add(new Found(marker, counts, false));
      }
    }
    return found;
  }

  private static boolean sendKept(Marker marker, Marked marked, MarkerRights rights) {
    if (marker.keptBytes() == 0) {
      return true;
    }
    Optional<KeptRecords> records = rights.keptRecordsOf(marker);
    return marked.kept != null
        && records.isPresent()
        && records.get().send(marker, read(marked.kept, marker.keptBytes()), 0);
  }

  /** Nothing if the file cannot be read, which at worst has lines stored twice. */
  private static byte[] read(ContainerFile file, int maxBytes) {
    try (InputStream in = file.opener().get()) {
      return in.readNBytes(maxBytes);
    } catch (IOException unreadable) {
      return new byte[0];
    }
  }
}
