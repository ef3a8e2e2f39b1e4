package io.logloom.fileinput.importing;

import static java.util.Objects.requireNonNull;

import io.logloom.client.api.JobsApi.Placement;
import io.logloom.fileinput.FileNames;
import io.logloom.fileinput.SourceIds;
import io.logloom.fileinput.identify.LogFile;
import io.logloom.fileinput.job.ContainerFile;
import io.logloom.fileinput.job.ContainerLogs;
import io.logloom.fileinput.job.ContainerPath;
import io.logloom.fileinput.job.PlacedContainer;
import io.logloom.fileinput.job.PlacedFile;
import io.logloom.fileinput.job.SideFiles;
import io.logloom.fileinput.job.StreamChoice;
import io.logloom.fileinput.markers.Coverage;
import io.logloom.fileinput.markers.MarkerRights;
import io.logloom.fileinput.send.FileOutput;
import io.logloom.record.Attributes;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import io.logloom.record.YarnId;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Finds the placements of an import's containers and jobs. */
final class JobImport {
  /** How many of a job's launch scripts or aggregated logs are searched for a choice. */
  private static final int LOOKED_AHEAD = 8;

  /** A container, and a directory with some of its files. */
  private record Place(String container, InputDirectory directory) {}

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

  Optional<PlacedContainer> open(ContainerLogs logs, @Nullable String owner) {
    return PlacedContainer.open(route, logs, owner);
  }

  /** Sends an input if it is a file of a placed container. */
  Optional<PlacedContainer.Sent> send(ImportInput input) throws IOException {
    Optional<ContainerPath> path = ContainerPath.of(input.path());
    if (path.isEmpty() || input.isPipe() || isNamed()) {
      return Optional.empty();
    }
    Place place = new Place(path.get().container(), requireNonNull(input.directory()));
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
    int looked = 0;
    for (ImportInput input : isNamed() ? List.<ImportInput>of() : ofOneJob) {
      try {
        looked += looked < LOOKED_AHEAD && lookInto(input) ? 1 : 0;
      } catch (IOException unreadable) {
        looked++; // Importing the file will report it.
      }
    }
  }

  private boolean lookInto(ImportInput input) throws IOException {
    Optional<ContainerPath> path = ContainerPath.of(input.path());
    String job = YarnId.applicationIn(input.path());
    if (input.isPipe() || job.isEmpty()) {
      return false;
    } else if (path.isPresent() && SideFiles.isOne(path.get().file())) {
      announce(
          job, SideFiles.of(filesBeside(input, path.get())).choice(), ownerOf(input, path.get()));
      return true;
    } else if (path.isEmpty() && input.path().matches(".*/" + job + "/[^/]+_\\d+")) {
      AggregatedLog log = HadoopFiles.aggregatedLogAt(input);
      for (StreamChoice choice : log.survey().choices()) {
        announce(job, choice, log.owner());
      }
      return true;
    }
    return false;
  }

  void announce(String job, StreamChoice choice, @Nullable String owner) {
    if (!isNamed() && !job.isEmpty() && !choice.equals(StreamChoice.NONE)) {
      route.placer().place(job, choice, owner);
    }
  }

  /** The source of a job's history or configuration. One that is stored stays where it is. */
  Source placed(Source unplaced, LogFile.Content content) throws IOException {
    String job = unplaced.context().getOrDefault(Attributes.YARN_APPLICATION, "");
    Optional<Placement> placement =
        isNamed() || !YarnId.isApplication(job)
            ? Optional.empty()
            : route.placer().place(job, StreamChoice.NONE, null);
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
    return new ContainerFile(
        name,
        input.size(),
        input.modified(),
        SideFiles.isLog(name) ? () -> decoding.apply(input.opener().get()) : input.opener());
  }

  private static @Nullable String ownerOf(ImportInput input, ContainerPath path) {
    return input.uri() != null && "file".equals(input.uri().getScheme()) ? path.localOwner() : null;
  }
}
