package io.logloom.fileinput;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.record.Attributes;
import io.logloom.record.Source;
import io.logloom.record.YarnId;
import java.util.Map;
import java.util.UUID;

/** Source ids that are computed from a file. */
public final class SourceIds {
  private SourceIds() {}

  /** The <em>name id</em>: a hash of the file's stream, host, name, first line and given id. */
  public static long byName(Source unnamed, long digestOfFirstLine) {
    Map<String, String> context = unnamed.context();
    // A container's id is unique by itself, and YARN spells its host in several ways.
    String place =
        context.getOrDefault(inContainer(unnamed) ? Attributes.CONTAINER : Attributes.HOST, "");
    return hash(
        String.join(
            "\n",
            unnamed.stream().toString(),
            place,
            context.getOrDefault(Attributes.FILE, ""),
            Long.toString(unnamed.id()),
            Long.toString(digestOfFirstLine)));
  }

  public static long hash(String text) {
    UUID hash = UUID.nameUUIDFromBytes(text.getBytes(UTF_8));
    return hash.getMostSignificantBits() ^ hash.getLeastSignificantBits();
  }

  public static boolean inContainer(Source source) {
    return source.context().containsKey(Attributes.CONTAINER);
  }

  /** Whether the file is a container's or a job's, so that no other run has its name. */
  public static boolean isOfOneRun(Source source) {
    String file = source.context().getOrDefault(Attributes.FILE, "");
    return inContainer(source) || file.matches(YarnId.Kind.JOB.regex() + "\\..*");
  }
}
