package io.logloom.master.api.logs;

import static io.logloom.http.Parameter.text;

import io.logloom.client.api.ReadParameter;
import io.logloom.http.Request;
import io.logloom.record.YarnId;
import io.logloom.search.jobs.ContainerFiles;
import io.logloom.search.query.Condition;
import io.logloom.search.query.MatchCount;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.commons.io.function.IOSupplier;

/** The parameters that choose among a job's containers and files. */
public final class ContainerSelection {
  private ContainerSelection() {}

  /** {@code masters} is asked only if they are wanted. */
  public static Condition of(Request request, IOSupplier<Predicate<String>> masters)
      throws IOException {
    List<Condition> all = new ArrayList<>();
    request
        .optional(ReadParameter.CONTAINER, ContainerSelection::container)
        .ifPresent(container -> all.add(inContainers(container)));
    if (request.flag(ReadParameter.AM)) {
      all.add(inContainers(masters.get()));
    }
    request.optional(ReadParameter.FILE).ifPresent(name -> all.add(ContainerFiles.named(name)));
    return Condition.allOf(all);
  }

  private static Predicate<String> container(String text) {
    if (text.matches("\\d{1,9}")) {
      long number = Long.parseLong(text);
      return container ->
          YarnId.parse(container)
              .filter(id -> id.isContainer() && id.containerNumber() == number)
              .isPresent();
    } else if (text.matches(YarnId.Kind.CONTAINER.regex())
        || text.matches(YarnId.Kind.TASK_ATTEMPT.regex())) {
      return text::equals;
    }
    throw new IllegalArgumentException(
        "expected a container's id, or the number at its end, got '%.300s'".formatted(text));
  }

  private static Condition inContainers(Predicate<String> containers) {
    return Condition.fromOrigins(
        summary -> MatchCount.SOME, origin -> containers.test(origin.container()));
  }
}
