package io.logloom.fileinput.importing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.logloom.client.LogloomException;
import io.logloom.client.api.JobsApi.Placement;
import io.logloom.fileinput.FileNames;
import io.logloom.fileinput.SourceIds;
import io.logloom.fileinput.identify.LogFile;
import io.logloom.fileinput.job.ContainerFile;
import io.logloom.fileinput.job.ContainerLogs;
import io.logloom.fileinput.job.ContainerPath;
import io.logloom.fileinput.job.FileOwner;
import io.logloom.fileinput.job.PlacedContainer;
import io.logloom.fileinput.job.PlacedFile;
import io.logloom.fileinput.job.SideFiles;
import io.logloom.fileinput.job.StreamChoice;
import io.logloom.fileinput.markers.Coverage;
import io.logloom.fileinput.markers.MarkerRights;
import io.logloom.fileinput.send.FileOutput;
import io.logloom.publish.JobNamespace;
import io.logloom.record.Attributes;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import io.logloom.record.YarnId;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Finds the placements of an import's containers and jobs. */
final class JobImport {
  private static final int MAX_CONFIGURATION_BYTES = 16 << 20;

  /** A container, and a directory with some of its files by one writer. */
  private record Place(String container, InputDirectory directory, @Nullable String writer) {}

  private final PlacedContainer.Route route;
  private final IOFunction<InputStream, InputStream> decoding;

  // A directory's files are imported one after the other.
  private @Nullable Place lastPlace;
  private List<ContainerFile> lastFiles = List.of();
  private Optional<PlacedContainer> lastContainer = Optional.empty();
  private @Nullable InputDirectory lastUnplaced;
  private SideFiles lastSide = SideFiles.NONE;

  /**
   * @param decoding decompresses and decodes an input's bytes
   */
  JobImport(PlacedContainer.Route route, IOFunction<InputStream, InputStream> decoding) {
    this.route = route;
    this.decoding = decoding;
  }

  Optional<PlacedContainer> open(ContainerLogs logs, @Nullable FileOwner owner) throws IOException {
    return orRefusal(() -> PlacedContainer.open(route, logs, owner));
  }

  /** The master's refusal of a file costs only that file. */
  private static <T> T orRefusal(Supplier<T> placing) throws IOException {
    try {
      return placing.get();
    } catch (LogloomException e) {
      if (e.exitStatus() == LogloomException.BAD_INPUT) {
        throw new IOException(e.getMessage(), e);
      }
      throw e;
    }
  }

  /** Sends an input if it is a file of a placed container. */
  Optional<PlacedContainer.Sent> send(ImportInput input) throws IOException {
    Optional<ContainerPath> path = ContainerPath.of(input.path());
    if (path.isEmpty() || input.isPipe() || isNamed()) {
      return Optional.empty();
    }
    Place place =
        new Place(path.get().container(), requireNonNull(input.directory()), input.writer());
    if (!place.equals(lastPlace) || path.get().directory().isEmpty()) {
      List<ContainerFile> files = filesBeside(input, path.get());
      ContainerLogs logs =
          new ContainerLogs(place.container(), input.machine(), files, SideFiles.of(files), null);
      lastContainer = open(logs, ownerOf(input, path.get()));
      lastFiles = files;
      lastPlace = place;
    }
    String name = FileNames.nameIn(input.path());
    ContainerFile file =
        lastFiles.stream().filter(it -> it.name().equals(name)).findAny().orElse(fileOf(input));
    return lastContainer.isEmpty()
        ? Optional.empty()
        : Optional.of(lastContainer.get().send(input.path(), file));
  }

  /**
   * Tells the placer what a job's containers have chosen, before any of them is placed. The first
   * choice also applies to those that make none, such as the application master of a Spark client.
   */
  void lookAhead(List<ImportInput> ofOneJob) {
    for (ImportInput input : isNamed() ? List.<ImportInput>of() : ofOneJob) {
      try {
        if (!input.isPipe() && !jobOf(input).isEmpty() && lookInto(input)) {
          return;
        }
      } catch (IOException unreadable) {
        // Importing the file will report it.
      }
    }
  }

  /** The job that an input's path names, or an empty string. */
  static String jobOf(ImportInput input) {
    String job = YarnId.applicationIn(input.path());
    return YarnId.find(YarnId.Kind.JOB, FileNames.nameIn(input.path()))
        .filter(named -> job.isEmpty())
        .map(YarnId::application)
        .orElse(job);
  }

  /** Returns whether it has found the job's choice. */
  private boolean lookInto(ImportInput input) throws IOException {
    Optional<ContainerPath> path = ContainerPath.of(input.path());
    String job = jobOf(input);
    if (path.isPresent()) {
      return SideFiles.isOne(path.get().file())
          && announce(
              job,
              SideFiles.of(filesBeside(input, path.get())).choice(),
              ownerOf(input, path.get()));
    } else if (input.path().endsWith("_conf.xml")) {
      try (InputStream xml = fileOf(input).opener().get()) {
        String text = new String(xml.readNBytes(MAX_CONFIGURATION_BYTES), UTF_8);
        String chosen = JobNamespace.inConfiguration(text);
        return !chosen.isEmpty()
            && announce(job, new StreamChoice(chosen, null, null), writerOf(input));
      }
    }
    boolean[] found = {false};
    if (input.path().matches(".*/" + job + "/[^/]+_\\d+")) {
      AggregatedLog log = HadoopFiles.aggregatedLogAt(input);
      FileOwner owner = ownerOf(input, log);
      log.visit(
          0,
          logs -> {
            found[0] = announce(job, logs.side().choice(), owner);
            return !found[0];
          });
    }
    return found[0];
  }

  /** Returns whether the choice names a namespace, and is accepted. */
  boolean announce(String job, StreamChoice choice, @Nullable FileOwner owner) throws IOException {
    return !isNamed()
        && choice.namespace() != null
        && orRefusal(() -> route.placer().place(job, choice, owner))
            .filter(Placement::accepted)
            .isPresent();
  }

  /** The source of a job's history or configuration. One that is stored stays where it is. */
  Source placed(ImportInput input, Source unplaced, LogFile.Content content) throws IOException {
    String job = unplaced.context().getOrDefault(Attributes.YARN_APPLICATION, "");
    Optional<Placement> placement =
        isNamed() || !YarnId.isApplication(job)
            ? Optional.empty()
            : orRefusal(() -> route.placer().place(job, StreamChoice.NONE, writerOf(input)));
    if (placement.isEmpty() || (placement.get().storedInDefault() && isStored(unplaced, content))) {
      return unplaced;
    }
    FileNames names = route.settings().names();
    return unplaced.withStream(
        PlacedFile.streamOf(placement.get(), names, unplaced.stream().program()));
  }

  private boolean isStored(Source unplaced, LogFile.Content content) throws IOException {
    FileOutput trial = FileOutput.discarding(unplaced);
    content.readInto(trial);
    long id = SourceIds.byName(unplaced, trial.firstLine());
    return !route.placer().seenNumbers(unplaced.stream(), id).isEmpty();
  }

  /** What JVMs have sent of a file that has no placement. A named namespace gets all of it. */
  Coverage coverageOf(ContainerFile file, SideFiles side) throws IOException {
    return isNamed()
        ? Coverage.NONE
        : Coverage.of(
            side.resolveMarkers(MarkerRights.UNPLACED), file.name(), false, file.opener());
  }

  /** Only containers and daemons write markers, so no other directory is listed for them. */
  Coverage coverageOf(ImportInput input, Source source) throws IOException {
    InputDirectory directory = input.directory();
    boolean isDaemons = source.stream().equals(StreamId.systemService(source.stream().program()));
    if (directory == null || isNamed() || !(isDaemons || SourceIds.inContainer(source))) {
      return Coverage.NONE;
    } else if (!directory.equals(lastUnplaced)) {
      lastSide = SideFiles.of(filesIn(directory::list));
      lastUnplaced = directory;
    }
    return coverageOf(fileOf(input), lastSide);
  }

  private boolean isNamed() {
    return route.settings().names().namespace() != null;
  }

  private List<ContainerFile> filesBeside(ImportInput input, ContainerPath path) {
    InputDirectory directory = requireNonNull(input.directory());
    return filesIn(
        path.directory().isEmpty() ? () -> directory.siblingsOf(input) : directory::list);
  }

  private List<ContainerFile> filesIn(IOSupplier<List<ImportInput>> listing) {
    try {
      return listing.get().stream().map(this::fileOf).toList();
    } catch (IOException unlistable) {
      return List.of(); // A readable file may be in an unlistable directory.
    }
  }

  private ContainerFile fileOf(ImportInput input) {
    String name = FileNames.nameIn(input.path());
    ContainerFile file = new ContainerFile(name, input.size(), input.modified(), input.opener());
    return SideFiles.isLog(name) ? file.through(decoding) : file;
  }

  static @Nullable FileOwner writerOf(ImportInput input) {
    return input.writer() == null ? null : new FileOwner(input.writer(), true);
  }

  /** YARN writes the file as the job's user. A copy's owner tells nothing, but its header does. */
  static @Nullable FileOwner ownerOf(ImportInput input, AggregatedLog log) throws IOException {
    String named = input.writer() == null ? log.owner() : null;
    return named == null ? writerOf(input) : new FileOwner(named, false);
  }

  private static @Nullable FileOwner ownerOf(ImportInput input, ContainerPath path) {
    boolean isLocal = input.uri() != null && "file".equals(input.uri().getScheme());
    return isLocal ? path.localOwner() : writerOf(input);
  }
}
