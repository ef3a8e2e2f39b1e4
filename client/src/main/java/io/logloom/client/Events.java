package io.logloom.client;

import static io.logloom.client.LogloomException.failed;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.client.api.Hint;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The events of an answer. They are streamed, so one thread can iterate them once. An answer that
 * breaks off throws. Closing ends the read, and is the only way to stop following.
 */
public final class Events implements Iterable<Event>, AutoCloseable {
  private final InputStream answer;
  private final List<String> notices = new ArrayList<>();
  private final List<Hint> hints = new ArrayList<>();
  private boolean taken;

  Events(InputStream answer) {
    this.answer = answer;
  }

  public Stream<Event> stream() {
    return new BufferedReader(new InputStreamReader(jsonLines(), UTF_8))
        .lines()
        .filter(line -> !line.isEmpty())
        .map(this::eventIn)
        .filter(Optional::isPresent)
        .map(Optional::get)
        .onClose(this::close);
  }

  @Override
  public Iterator<Event> iterator() {
    return stream().iterator();
  }

  /** The answer as the master sent it, with its notices and hints. Much quicker than the events. */
  public InputStream jsonLines() {
    if (taken) {
      throw new IllegalStateException("An answer can be read only once; ask again");
    }
    taken = true;
    return answer;
  }

  /** Sentences that say what is missing among the events taken so far. */
  public List<String> notices() {
    return List.copyOf(notices);
  }

  /** If the request asked for them. They come after the last event, unless it follows. */
  public List<Hint> hints() {
    return List.copyOf(hints);
  }

  @Override
  public void close() {
    try {
      answer.close();
    } catch (IOException e) {
      throw failed("Cannot end the read: " + e, e);
    }
  }

  private Optional<Event> eventIn(String line) {
    try {
      JsonObject object = JsonObject.parse(line);
      object.optionalText("notice").ifPresent(notices::add);
      object.optionalText("hint").ifPresent(text -> hints.add(object.as(Hint.class)));
      return object.optionalText("id").map(id -> new Event(object));
    } catch (IOException e) {
      throw failed("The answer is not JSON lines", e);
    }
  }
}
