package io.logloom.cli.reading;

import static io.logloom.client.LogloomException.badInput;
import static io.logloom.client.LogloomException.failed;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import io.logloom.cli.common.MasterCommand;
import io.logloom.cli.common.Notices;
import io.logloom.cli.common.Quantities;
import io.logloom.cli.common.StandardOutput;
import io.logloom.client.Query;
import io.logloom.client.ReadRequest;
import io.logloom.client.api.Remarks;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code logloom export}: unpacks the master's zip as it arrives. */
@Command(name = "export", description = "Writes a job's logs to files: DIR/HOST/CONTAINER/FILE.")
public final class ExportCommand extends MasterCommand implements Runnable {
  private static final Pattern ENTRY = Pattern.compile("(?:(?!\\.)[\\w%.+@=,~-]++(?:/(?!$)|$)){3}");

  @Parameters(paramLabel = "JOB", description = "A job's id or name, 'last', or a container's id.")
  String job = "";

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "Where to write. It is created if it does not exist.")
  Path out = Path.of("");

  @Mixin final FileSelection selection = new FileSelection();

  private long files;
  private long bytes;

  @Override
  public void run() {
    if (Files.exists(out) && !Files.isDirectory(out)) {
      throw badInput("--out must be a directory, and " + out + " is a file");
    }
    String path = "/v3/jobs/" + Query.segment(job.strip()) + "/export";
    Query query = selection.applyTo(new ReadRequest()).toQuery();
    try (InputStream answer = master.client().download(path, query, Notices::note)) {
      unpack(answer);
    } catch (IOException e) {
      throw failed("The export to " + out + " is incomplete: " + e, e);
    }
    StandardOutput.println(
        "Wrote %s file%s, %s, to %s"
            .formatted(
                Quantities.count(files), files == 1 ? "" : "s", Quantities.size(bytes), out));
  }

  void unpack(InputStream answer) throws IOException {
    if (!Files.isDirectory(out)) {
      Files.createDirectories(out);
    }
    ZipInputStream zip = new ZipInputStream(new BufferedInputStream(answer, 64 << 10));
    for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
      if (entry.getName().equals(Remarks.IN_ZIP)) {
        new String(zip.readAllBytes(), UTF_8).lines().forEach(Notices::missing);
      } else {
        Path file = prepare(entry.getName());
        // This replaces a link, and does not write through it.
        bytes += Files.copy(zip, file, REPLACE_EXISTING);
        Files.setLastModifiedTime(file, entry.getLastModifiedTime());
        files++;
      }
    }
    // Only the answer's end shows that it did not break off between two files.
    answer.transferTo(OutputStream.nullOutputStream());
  }

  /** Makes a file's directories. Neither its name nor a link leads out of the directory. */
  private Path prepare(String name) throws IOException {
    if (!ENTRY.matcher(name).matches()) {
      throw failed("The master sent a file with the unexpected name '" + name + "'");
    }
    Path file = out;
    for (Path part : Path.of(name)) {
      if (!file.equals(out) && !Files.isDirectory(file, NOFOLLOW_LINKS)) {
        Files.createDirectory(file);
      }
      file = file.resolve(part);
    }
    return file;
  }
}
