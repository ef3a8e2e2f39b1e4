package io.logloom.fileinput.importing;

import static java.util.stream.Collectors.groupingBy;

import io.logloom.fileinput.FileNames;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/** The directory of some inputs. It is listed to look for rotated copies and side files. */
final class InputDirectory {
  private final String name;
  private final IOFunction<InputDirectory, List<ImportInput>> lister;
  private @Nullable Map<String, List<ImportInput>> byLog;

  /** The name must be unique across machines. */
  InputDirectory(String name, IOFunction<InputDirectory, List<ImportInput>> lister) {
    this.name = name;
    this.lister = lister;
  }

  String name() {
    return name;
  }

  /** Its files, hidden ones too. */
  List<ImportInput> list() throws IOException {
    return lister.apply(this);
  }

  /** The other files with the same unrotated name. */
  List<ImportInput> siblingsOf(ImportInput file) throws IOException {
    if (byLog == null) {
      byLog = list().stream().collect(groupingBy(InputDirectory::logOf));
    }
    return byLog.getOrDefault(logOf(file), List.of()).stream()
        .filter(other -> !FileNames.nameIn(other.path()).equals(FileNames.nameIn(file.path())))
        .toList();
  }

  private static String logOf(ImportInput file) {
    return FileNames.unrotated(FileNames.nameIn(file.path()));
  }
}
