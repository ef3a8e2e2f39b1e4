package io.logloom.fileinput.job;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The files of a container that say how to send its logs: its launch script, and what its JVMs'
 * appenders have written. Every route gathers them before it reads a log.
 */
public final class SideFiles {
  public static final SideFiles NONE = new SideFiles(LaunchScript.NONE, List.of());

  private static final String APPENDERS_PREFIX = ".logloom-";

  private final LaunchScript script;
  private final List<ContainerFile> ofAppenders;

  private SideFiles(LaunchScript script, List<ContainerFile> ofAppenders) {
    this.script = script;
    this.ofAppenders = ofAppenders;
  }

  /** Picks them from a container's files. Of files with one name, the last counts. */
  public static SideFiles of(List<ContainerFile> files) throws IOException {
    SortedMap<String, ContainerFile> byName = new TreeMap<>();
    files.stream().filter(file -> isOne(file.name())).forEach(it -> byName.put(it.name(), it));
    ContainerFile script = byName.remove(LaunchScript.NAME);
    try (InputStream text =
        script == null ? InputStream.nullInputStream() : script.opener().get()) {
      return new SideFiles(LaunchScript.read(text), List.copyOf(byName.values()));
    }
  }

  public static boolean isOne(String name) {
    return !isLog(name) || name.equals(LaunchScript.NAME);
  }

  /** Whether a file of this name has events. The launch script has, and a marker has not. */
  public static boolean isLog(String name) {
    return !name.startsWith(APPENDERS_PREFIX);
  }

  /** The stream that the container asks for. */
  public StreamChoice choice() {
    return script.choice();
  }

  /** Whether an appender has started, so that the {@link #choice} is final. */
  public boolean hasMarker() {
    return !ofAppenders.isEmpty();
  }

  /** Whether the container is one of Logloom's own services. */
  public boolean isLoglooms() {
    return script.isLoglooms();
  }
}
