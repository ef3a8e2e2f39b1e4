package io.logloom.client;

import io.logloom.client.api.Remarks;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Log levels of what is running. A target is a service's name, {@code
 * namespace/application/program}, a run, a YARN application, a job's name, or {@code last}. Each
 * method gives the levels that the target has from then on.
 */
public final class Levels {
  private final MasterClient master;
  private final Consumer<String> notes;

  /** The level of one logger in one run or service. */
  public record Level(JsonObject json) {
    public String logger() {
      return json.text("logger");
    }

    public String level() {
      return json.text("level");
    }

    public Optional<String> run() {
      return json.optionalText("run");
    }

    /** When it is undone by itself. */
    public Optional<Instant> until() {
      return json.optionalText("until").map(Instant::parse);
    }
  }

  Levels(MasterClient master) {
    this(master, note -> {});
  }

  private Levels(MasterClient master, Consumer<String> notes) {
    this.master = master;
    this.notes = notes;
  }

  /** The same, but the listener hears which job was taken for a name or for {@code last}. */
  public Levels withNotesTo(Consumer<String> listener) {
    return new Levels(master, listener);
  }

  public List<Level> of(String target) {
    return levelsIn(master.get("/v3/levels", new Query().add("target", target)));
  }

  /**
   * Sets levels.
   *
   * @param levels each like {@code com.shop=DEBUG}, or {@code WARN} for the root logger
   * @param duration like {@code 10m}; null for as long as they are not reset
   */
  public List<Level> set(String target, List<String> levels, @Nullable String duration) {
    Query query = new Query().add("target", target).add("for", duration).addAll("level", levels);
    return levelsIn(master.post("/v3/levels", query));
  }

  /** Undoes what was set for these loggers, or for all if none is named. */
  public List<Level> reset(String target, List<String> loggers) {
    Query query = new Query().add("target", target).addAll("logger", loggers);
    return levelsIn(master.post("/v3/levels/reset", query));
  }

  private List<Level> levelsIn(JsonObject answer) {
    answer.as(Remarks.class).notes().forEach(notes);
    return answer.objects("levels").stream().map(Level::new).toList();
  }
}
