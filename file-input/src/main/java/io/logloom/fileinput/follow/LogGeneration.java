package io.logloom.fileinput.follow;

import io.logloom.fileinput.follow.SentPosition.Rest;
import io.logloom.fileinput.send.RecordSender;
import io.logloom.fileinput.send.ResumePoint;
import io.logloom.fileinput.send.UnterminatedEvents;
import io.logloom.fileinput.text.TextReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The content of a log between two rotations, in whichever file it now is. */
final class LogGeneration {
  private static final long BYTES_A_ROUND = 4 << 20;

  /** How long the last event waits while further lines of it keep coming. */
  private static final Duration EVENT_TIMEOUT = Duration.ofSeconds(2);

  /** How long a line waits for its line break. */
  private static final Duration LINE_TIMEOUT = Duration.ofSeconds(5);

  /** How long an idle file stays open, and how long a vanished file is searched for. */
  private static final Duration LINGER = Duration.ofSeconds(60);

  /** The saved form. {@link FollowedLog} explains {@code distinct}. */
  record State(
      long id,
      boolean distinct,
      LastSeen seen,
      ContentSample head,
      SentPosition progress,
      UnterminatedEvents open,
      SourceChoice source) {
    /** A generation of which nothing has been sent. {@code start} is its first bytes. */
    static State first(long id, boolean distinct, ListedFile file, byte[] start, long backlog) {
      ContentSample head = ContentSample.ofEnd(start, start.length, 0);
      SentPosition nothing =
          new SentPosition(
              ResumePoint.START, ContentSample.ofEnd(start, 0, 0), backlog, Rest.UNSENT);
      UnterminatedEvents none = new UnterminatedEvents();
      return new State(
          id, distinct, LastSeen.of(file), head, nothing, none, SourceChoice.undecided());
    }

    State with(LastSeen newSeen, SentPosition newProgress, SourceChoice newSource) {
      return new State(id, distinct, newSeen, head, newProgress, open, newSource);
    }
  }

  /** The part of a {@link ListedFile} that is saved. The time is in nanoseconds since 1970. */
  record LastSeen(String key, long size, long modified) {
    static final LastSeen NONE = new LastSeen("", -1, 0);

    static LastSeen of(ListedFile file) {
      return new LastSeen(
          file.key(), file.size(), FileTime.from(file.modified()).to(TimeUnit.NANOSECONDS));
    }
  }

  /** Makes the readers of a log's generations. */
  interface Readers {
    TextReader open(LogGeneration generation, OpenFile content, Instant modified)
        throws IOException;

    DirectoryMarkers.Shipped shipped(ListedFile file, OpenFile content) throws IOException;

    void haveRead(TextReader reader);
  }

  /** A compressed file that failed is not read again until it changes. */
  private record Damage(ListedFile file, IOException failure) {}

  private final OpenFileBudget budget;
  private State state;
  private @Nullable Damage damage;
  private @Nullable ListedFile lastFile;
  private @Nullable OpenFile file;
  private @Nullable SentPosition unacknowledged;
  private Instant foundAt;
  private Instant grownAt;
  private Instant sentAt;
  private boolean found;

  /** Whether the file was closed to stay within the open-file budget. */
  private boolean closedEarly;

  LogGeneration(State state, OpenFileBudget budget, Instant now) {
    this.budget = budget;
    this.state = state;
    foundAt = now;
    grownAt = now;
    sentAt = now;
  }

  State state() {
    return state;
  }

  @Nullable ListedFile lastFile() {
    return lastFile;
  }

  void setSource(SourceChoice source) {
    state = state.with(state.seen(), state.progress(), source);
  }

  /** How far it has been read, whether or not Kafka has that yet. */
  ResumePoint resumePoint() {
    return (unacknowledged != null ? unacknowledged : state.progress()).resumePoint();
  }

  /** Starts a scan, in which {@link #isStillAt} or {@link #movesTo} may find the file again. */
  void markUnlocated() {
    found = false;
  }

  /** Whether it has events with times, so that no other file has the same text by chance. */
  boolean hasTimes() {
    return state.progress().resumePoint().numbering().timedEvents() > 0;
  }

  boolean isFound() {
    return found;
  }

  /** Whether the generation is still in this file. */
  boolean isStillAt(ListedFile seen, LogContent log, Instant now) throws IOException {
    if (!seen.key().equals(state.seen().key())) {
      return false;
    }
    boolean unchanged =
        lastFile != null
            && lastFile.size() == seen.size()
            && lastFile.modified().equals(seen.modified());
    try {
      if (!unchanged && !isUnreplaced(seen, openAt(seen), log)) {
        abandonFile();
        return false;
      }
    } finally {
      keepWithinBudget();
    }
    settle(seen, now);
    return true;
  }

  /** Checks only the samples of a growing file, and the whole file after any other change. */
  private boolean isUnreplaced(ListedFile seen, OpenFile content, LogContent log)
      throws IOException {
    LastSeen last = state.seen();
    if (!isIn(content)) {
      return false;
    } else if (last.equals(LastSeen.of(seen)) || (lastFile != null && seen.size() > last.size())) {
      return true;
    }
    // Read the size again, since an append updates the time just before the size.
    return log.hasAllOf(state.progress(), content)
        && (hasTimes() || log.isOfOneRun() || content.size() != last.size());
  }

  /** The file now has other content. Never match it by inode again, whatever it holds later. */
  void abandonFile() throws IOException {
    close();
    update(LastSeen.NONE, state.progress());
  }

  /**
   * Moves to the file if it is a copy of this generation, and returns whether it is.
   *
   * @param older whether to accept a copy that was made before the last bytes were read
   */
  boolean movesTo(ListedFile seen, boolean older, LogContent log, Instant now) throws IOException {
    try (OpenFile copy = OpenFile.open(seen)) {
      ContentSample tail = state.progress().tail();
      if (!isIn(copy)) {
        if (!older
            || copy.isCompressed()
            || copy.size() >= tail.end()
            || !state.head().isIn(copy)) {
          return false;
        }
        long from = Math.max(0, copy.size() - ContentSample.MAX_BYTES);
        byte[] last = copy.bytesAt(from, ContentSample.MAX_BYTES);
        tail = ContentSample.ofEnd(last, last.length, from);
      } else if (!log.hasAllOf(state.progress(), copy)) {
        return false;
      }
      close();
      SentPosition old = state.progress();
      update(state.seen(), new SentPosition(old.resumePoint(), tail, old.backlog(), Rest.UNSENT));
      settle(seen, now);
      return true;
    }
  }

  private void settle(ListedFile seen, Instant now) {
    update(LastSeen.of(seen), state.progress());
    lastFile = seen;
    found = true;
    foundAt = now;
  }

  private boolean isIn(OpenFile candidate) throws IOException {
    return state.head().isIn(candidate) && state.progress().tail().isIn(candidate);
  }

  private OpenFile openAt(ListedFile seen) throws IOException {
    if (file == null) {
      file = OpenFile.open(seen);
      budget.opened();
      closedEarly = false;
    }
    return file;
  }

  /**
   * Call this after each use of the file, so that only a file that was just opened gets closed. One
   * that was open before may have been deleted, and could not be opened again.
   */
  private void keepWithinBudget() throws IOException {
    if (file != null && budget.isExceeded()) {
      closedEarly = !file.isCompressed();
      close();
    }
  }

  /** Sends some of what is new. Returns whether more is waiting. */
  boolean read(Readers readers, RecordSender sender, byte[] chunk, Instant now) throws IOException {
    try {
      return readOn(readers, sender, chunk, now);
    } catch (UncheckedIOException ofLookup) {
      throw ofLookup.getCause();
    } finally {
      keepWithinBudget();
    }
  }

  private boolean readOn(Readers readers, RecordSender sender, byte[] chunk, Instant now)
      throws IOException {
    unacknowledged = null;
    if (lastFile == null || (file == null && (!found || isDone(lastFile)))) {
      return false;
    }
    if (damage != null && damage.file().equals(lastFile)) {
      throw damage.failure();
    }
    OpenFile content = openAt(lastFile);
    SentPosition progress = state.progress();
    long size = content.isCompressed() ? Long.MAX_VALUE : content.size();
    long readEnd = progress.tail().end();
    DirectoryMarkers.Shipped shipped =
        size > readEnd || progress.rest() != Rest.SENT || progress.backlog() > 0
            ? readers.shipped(lastFile, content)
            : DirectoryMarkers.Shipped.NOTHING;
    boolean isHeld = shipped.decided() < size;
    if (isHeld && (shipped.decided() <= readEnd || content.isCompressed())) {
      grownAt = now; // Keeps the file open, even if it is deleted.
      return false;
    }
    size = Math.min(size, shipped.decided());
    boolean grown = !content.isCompressed() && size > readEnd;
    grownAt = grown ? now : grownAt;
    Rest due = dueFor(lastFile, content, grown, now);
    if (!grown && progress.backlog() == 0 && progress.rest().compareTo(due) >= 0) {
      if (due == Rest.SENT && isOlder(lastFile.modified(), LINGER, now)) {
        close();
      }
      return false;
    }
    long end =
        progress.backlog() > 0 && !content.isCompressed()
            ? Math.min(size, progress.backlog())
            : size;
    TextReader reader = readers.open(this, content, grown && !found ? now : lastFile.modified());
    reader.leaveOut(shipped.coverage());
    reader.exclude(shipped.released());
    ContentSample tail;
    try {
      tail = feed(content, reader, end, chunk);
    } catch (IOException e) {
      damage = content.isCompressed() ? new Damage(lastFile, e) : null;
      if (damage != null) {
        close();
      }
      throw e;
    }
    if (tail == null) {
      return false;
    }
    ResumePoint resumePoint = reader.resumePoint();
    boolean atEnd = content.isCompressed() || tail.end() >= end;
    Rest rest = atEnd ? restToSend(due, content, tail) : Rest.UNSENT;
    if (rest != Rest.UNSENT || resumePoint.offset() > progress.resumePoint().offset()) {
      sentAt = now;
    }
    reader.send();
    readers.haveRead(reader);
    if (rest != Rest.UNSENT) {
      sender.holdBack(() -> reader.end(rest == Rest.SENT));
    }
    unacknowledged = new SentPosition(resumePoint, tail, atEnd ? 0 : progress.backlog(), rest);
    return !atEnd;
  }

  private boolean isDone(ListedFile seen) {
    SentPosition progress = state.progress();
    return progress.rest() == Rest.SENT && seen.size() <= progress.tail().end();
  }

  /** How much of the last event has waited long enough to be sent. */
  private Rest dueFor(ListedFile seen, OpenFile content, boolean grown, Instant now) {
    if (content.isCompressed()
        || isOlder(grownAt, LINE_TIMEOUT, now)
        || (found && isOlder(seen.modified(), LINGER, now))) {
      return Rest.SENT;
    }
    return !grown || isOlder(sentAt, EVENT_TIMEOUT, now) ? Rest.LINES_SENT : Rest.UNSENT;
  }

  /** The end of a backlog is sent at once, since the bytes after it are sent as live. */
  private Rest restToSend(Rest due, OpenFile content, ContentSample tail) throws IOException {
    if (due == Rest.SENT || (due == Rest.UNSENT && state.progress().backlog() == 0)) {
      return due;
    }
    byte[] last = content.bytesAt(Math.max(0, tail.end() - 1), 1);
    return last.length == 1 && last[0] == '\n' ? Rest.SENT : Rest.LINES_SENT;
  }

  /** Returns the last bytes that were read, or null if the file was truncated meanwhile. */
  private @Nullable ContentSample feed(OpenFile content, TextReader reader, long end, byte[] chunk)
      throws IOException {
    long start = state.progress().resumePoint().offset();
    ContentSample tail = state.progress().tail();
    try (InputStream in = content.from(start)) {
      long offset = start;
      while (offset < end) {
        int count = in.readNBytes(chunk, 0, (int) Math.min(chunk.length, end - offset));
        // Check after reading, since the file may have been rewritten during the read.
        if (!content.isCompressed() && (count == 0 || !isIn(content))) {
          abandonFile();
          return null;
        } else if (count == 0) {
          break;
        }
        reader.write(chunk, 0, count);
        tail = offset + count > tail.end() ? ContentSample.ofEnd(chunk, count, offset) : tail;
        offset += count;
        if (!content.isCompressed() && reader.resumePoint().offset() - start >= BYTES_A_ROUND) {
          break;
        }
      }
    }
    return tail;
  }

  /** Called when Kafka has acknowledged what was read. Returns whether the position changed. */
  boolean acknowledge() {
    if (unacknowledged == null) {
      return false;
    }
    state.open().acknowledge(unacknowledged.resumePoint(), hasOpenedEvents());
    update(state.seen(), unacknowledged);
    unacknowledged = null;
    return true;
  }

  /** Whether it holds back an event that may grow. The state must be saved before that is sent. */
  boolean hasOpenedEvents() {
    return unacknowledged != null && unacknowledged.rest() != Rest.UNSENT;
  }

  /** Forgets what was read, since it is not known whether Kafka has it. */
  void rollBack() {
    unacknowledged = null;
  }

  long unsentBytes() {
    return lastFile == null || !found
        ? 0
        : Math.max(0, lastFile.size() - state.progress().tail().end());
  }

  /** An upper bound on the bytes lost because the file was deleted while closed for the budget. */
  long lostBytes() {
    if (!closedEarly || lastFile == null || isDone(lastFile)) {
      return 0;
    }
    SentPosition progress = state.progress();
    return lastFile.size()
        - (progress.rest() == Rest.SENT ? progress.tail().end() : progress.resumePoint().offset());
  }

  boolean isGone(Instant now) {
    return isOlder(foundAt, LINGER, now)
        && (file == null
            || (isOlder(grownAt, LINGER, now) && state.progress().rest() == Rest.SENT));
  }

  void close() throws IOException {
    try (OpenFile open = file) {
      file = null;
      if (open != null) {
        budget.closed();
      }
    }
  }

  private void update(LastSeen seen, SentPosition progress) {
    state = state.with(seen, progress, state.source());
  }

  static boolean isOlder(Instant time, Duration age, Instant now) {
    return time.plus(age).isBefore(now);
  }
}
