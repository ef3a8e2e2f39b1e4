package io.logloom.core.decorate;

import static java.util.Objects.requireNonNull;

import io.logloom.core.column.TextColumn;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Origin;
import io.logloom.record.Level;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** An event that a chain's steps can change. An empty string means no value. */
public final class DraftEvent {
  private final EventBatch batch;
  private final int row;
  private final Map<String, String> fields = new LinkedHashMap<>();
  private Level level;
  private String logger;
  private String thread;
  private String message;
  private String throwable;

  /** The kinds of secret that have been redacted. */
  final Set<String> redacted = new TreeSet<>();

  DraftEvent(EventBatch batch, int row) {
    this.batch = batch;
    this.row = row;
    TextColumn names = batch.names.texts();
    level = batch.levelOf(row);
    logger = names.get(batch.logger.get(row));
    thread = names.get(batch.thread.get(row));
    message = batch.message.get(row);
    throwable = batch.throwable.get(row);
    for (int field = batch.fieldEnd.startOf(row); field < batch.fieldEnd.get(row); field++) {
      fields.put(names.get(batch.fieldKey.get(field)), batch.fieldValue.get(field));
    }
  }

  public Origin origin() {
    return batch.originOf(row);
  }

  public Instant timestamp() {
    return Instant.ofEpochMilli(batch.time.get(row));
  }

  public Level level() {
    return level;
  }

  public void setLevel(Level level) {
    this.level = requireNonNull(level);
  }

  public String logger() {
    return logger;
  }

  public void setLogger(String logger) {
    this.logger = requireNonNull(logger);
  }

  public String thread() {
    return thread;
  }

  public void setThread(String thread) {
    this.thread = requireNonNull(thread);
  }

  public String message() {
    return message;
  }

  public void setMessage(String message) {
    this.message = requireNonNull(message);
  }

  public String throwable() {
    return throwable;
  }

  public void setThrowable(String throwable) {
    this.throwable = requireNonNull(throwable);
  }

  /** The event's own fields, to be changed in place. */
  public Map<String, String> fields() {
    return fields;
  }

  void addTo(EventBatch other) {
    fields.forEach(
        (name, value) -> {
          other.fieldKey.add(other.names.idOf(name));
          other.fieldValue.add(value);
        });
    other.fieldEnd.add(other.fieldKey.size());
    other.origin.add(other.idOf(origin()));
    other.time.add(batch.time.get(row));
    other.received.add(batch.received.get(row));
    other.number.add(batch.number.get(row));
    other.level.add(level.ordinal());
    other.logger.add(other.names.idOf(logger));
    other.thread.add(other.names.idOf(thread));
    other.message.add(message);
    other.throwable.add(throwable);
  }
}
