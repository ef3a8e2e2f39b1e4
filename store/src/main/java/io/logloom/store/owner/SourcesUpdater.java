package io.logloom.store.owner;

import static java.util.Comparator.comparingLong;

import com.google.common.collect.Lists;
import io.logloom.core.event.Retention;
import io.logloom.core.ingest.SeenSource;
import io.logloom.store.layout.Layout;
import io.logloom.store.manifest.SourceFile;
import io.logloom.store.sources.SourceReader;
import io.logloom.store.sources.SourceWriter;
import io.logloom.store.storage.DamagedFileException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a partition's sources. The latest changes stay in the manifest until they are worth a file.
 * Neighbouring files are merged by size, so the oldest files hold what is forgotten first.
 */
final class SourcesUpdater {
  private static final Logger LOG = LoggerFactory.getLogger(SourcesUpdater.class);

  /** About half a million sources. A larger merge would hold up the saver. */
  private static final long MAX_MERGE_BYTES = 16 << 20;

  /** A merge is this many times the size of its largest input, so a source is seldom rewritten. */
  private static final int MERGE_GROWTH = 3;

  /** The next source of an input to a merge. */
  private record Head(SeenSource source, int age, SourceReader.Scan rest) {}

  private final ManifestUpdate update;
  private final SourceReader reader;
  private final List<SourceFile> files;

  SourcesUpdater(ManifestUpdate update) {
    this.update = update;
    this.reader = update.store.sources();
    this.files = update.sourceFiles;
  }

  /**
   * For a new owner: turns 0.1.0's list into a file, and gives up a file whose index is damaged.
   */
  void takeOver() throws IOException {
    for (SourceFile file : List.copyOf(files)) {
      try {
        reader.checkIndex(update.partition(), file);
      } catch (DamagedFileException e) {
        giveUp(e);
        files.remove(file);
      }
    }
    try {
      files.addAll(0, write(reader.listOf(update.base).values()));
    } catch (DamagedFileException e) {
      giveUp(e);
    }
  }

  void add(List<SeenSource> changed) throws IOException {
    Map<Long, SeenSource> latest = new LinkedHashMap<>();
    update.sources.forEach(source -> latest.put(source.id(), source));
    changed.forEach(source -> latest.put(source.id(), source));
    if (latest.size() > update.policy.manifestSources()) {
      files.addAll(write(latest.values()));
      latest.clear();
    }
    update.sources = List.copyOf(latest.values());
  }

  /**
   * Adds one merge to the update, if one is due. The newest file stays out of it: the sources that
   * are still being written are about to be looked up, and lie there in a few blocks.
   */
  boolean merge() throws IOException {
    for (int from = 0; from < files.size(); from++) {
      long total = 0;
      long largest = 0;
      for (int last = from; last < files.size() - 1; last++) {
        total += files.get(last).size();
        largest = Math.max(largest, files.get(last).size());
        if (total <= MAX_MERGE_BYTES && total >= MERGE_GROWTH * largest) {
          rewrite(from, last + 1, source -> false);
          return true;
        }
      }
    }
    return false;
  }

  /**
   * Removes some of the sources that are forgotten, if any are. The oldest file goes first, so that
   * removing a source never uncovers an earlier state of it.
   */
  boolean forget(Retention retention, long now) throws IOException {
    Predicate<SeenSource> forgotten = source -> source.isForgotten(retention, now);
    for (int i = 0; i < files.size(); i++) {
      if (mayHave(files.get(i), forgotten)) {
        rewrite(i, i + 1, forgotten);
        return true;
      }
    }
    update.sources = update.sources.stream().filter(forgotten.negate()).toList();
    return update.sources.size() < update.base.sources().size();
  }

  /** Rewrites the files that a read has failed on, without their damaged parts. False if none. */
  boolean replaceDamaged() throws IOException {
    boolean replaced = false;
    for (int i = files.size() - 1; i >= 0; i--) {
      SourceFile file = files.get(i);
      if (update.store.hasFailed(Layout.path(update.partition(), file.name()))) {
        rewrite(i, i + 1, source -> false);
        replaced = true;
      }
    }
    return replaced;
  }

  private boolean mayHave(SourceFile file, Predicate<SeenSource> forgotten) throws IOException {
    try {
      return reader.oldest(update.partition(), file).stream().anyMatch(forgotten);
    } catch (DamagedFileException e) {
      return true;
    }
  }

  /**
   * Replaces the files from {@code from} up to {@code to} by one, with each source's latest state.
   */
  private void rewrite(int from, int to, Predicate<SeenSource> dropped) throws IOException {
    List<SourceFile> inputs = files.subList(from, to);
    Queue<Head> heads =
        new PriorityQueue<>(
            comparingLong((Head head) -> head.source().id()).thenComparingInt(Head::age));
    int age = 0;
    for (SourceFile input : Lists.reverse(inputs)) {
      advance(reader.scan(update.partition(), input, this::giveUp), age++, heads);
    }
    SourceWriter writer = new SourceWriter(inputs.stream().mapToInt(SourceFile::sources).sum());
    for (SeenSource before = null; !heads.isEmpty(); ) {
      Head head = heads.remove();
      if ((before == null || before.id() != head.source().id()) && !dropped.test(head.source())) {
        writer.add(head.source());
      }
      before = head.source();
      advance(head.rest(), head.age(), heads);
    }
    List<SourceFile> written = finish(writer);
    inputs.clear();
    files.addAll(from, written);
  }

  private static void advance(SourceReader.Scan scan, int age, Queue<Head> heads)
      throws IOException {
    SeenSource next = scan.next();
    if (next != null) {
      heads.add(new Head(next, age, scan));
    }
  }

  private List<SourceFile> write(Collection<SeenSource> sources) throws IOException {
    List<SeenSource> sorted = new ArrayList<>(sources);
    sorted.sort(comparingLong(SeenSource::id));
    SourceWriter writer = new SourceWriter(sorted.size());
    for (SeenSource source : sorted) {
      writer.add(source);
    }
    return finish(writer);
  }

  private List<SourceFile> finish(SourceWriter writer) throws IOException {
    String name = Layout.Kind.SOURCES.nameOf(update.newId());
    return writer.writeTo(update.store.storage(), update.partition(), name).stream().toList();
  }

  /** No event is lost by it: the sources only kept out what is sent again. */
  private void giveUp(DamagedFileException damage) {
    LOG.error("Events that are sent again may be stored twice, because {}", damage.getMessage());
  }
}
