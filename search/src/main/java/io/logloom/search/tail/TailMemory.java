package io.logloom.search.tail;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.logloom.core.ScratchDirectory;
import io.logloom.store.Store;
import io.logloom.store.storage.LocalStorage;
import io.logloom.store.storage.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps segments for as long as a partition or a read holds them: in the heap up to a limit, and
 * the oldest in a private temporary directory, up to another. Safe for many threads. Its lock is
 * not held while a file is written.
 */
final class TailMemory implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(TailMemory.class);

  /** Enough for a file that compresses well, and little to pass over after a checkpoint. */
  private static final long MAX_SEGMENT_BYTES = 8 << 20;

  private final Store store;
  private final TailLimits limits;
  private final Multiset<Segment> holders = HashMultiset.create();

  /** With their bytes, oldest first. One that is being written is no longer among them. */
  private final Map<Segment, Long> inHeap = new LinkedHashMap<>();

  private long usedBytes;
  private long diskBytes;
  private @Nullable ScratchDirectory directory;
  private int files;

  /** No more events can be kept. The message says why. */
  static final class FullException extends IOException {
    private static final long serialVersionUID = 1;

    FullException(String message, @Nullable IOException cause) {
      super(message, cause);
    }
  }

  /** Each limit may be passed by one segment. */
  TailMemory(Store store, TailLimits limits) {
    this.store = store;
    this.limits = limits;
  }

  /** A new segment, which the caller holds. */
  synchronized Segment begin(Page page) {
    Segment segment = new Segment(page);
    holders.add(segment);
    weigh(segment);
    return segment;
  }

  /** False if the segment is full, or has left the heap. */
  synchronized boolean append(Segment segment, Page page) {
    Long bytes = inHeap.get(segment);
    if (bytes == null
        || bytes + page.bytes() > Math.min(MAX_SEGMENT_BYTES, limits.heapBytes() / 4)) {
      return false;
    }
    segment.add(page);
    weigh(segment);
    return true;
  }

  synchronized void hold(Segment segment) {
    holders.add(segment);
  }

  synchronized void release(Segment segment) {
    if (holders.remove(segment, 1) == 1) {
      takeFromHeap(segment);
      if (segment.content() instanceof SegmentFile file) {
        diskBytes -= file.bytes();
        delete(file.events().storage(), file.events().path());
      }
    }
  }

  /** Writes segments to files until the rest fit. If it throws, the one at hand stays as it was. */
  void enforceLimit() throws FullException {
    for (Segment segment; (segment = holdOldestOverLimit()) != null; ) {
      try {
        spill(segment);
      } catch (IOException e) {
        LOG.warn("Cannot move unsaved events to the temporary directory: {}", e.toString());
        throw new FullException("its temporary directory cannot be written: " + e, e);
      } finally {
        synchronized (this) {
          weigh(segment);
          release(segment);
        }
      }
    }
  }

  @Override
  public synchronized void close() throws IOException {
    ScratchDirectory old = directory;
    directory = null;
    if (old != null) {
      old.close();
    }
  }

  private synchronized @Nullable Segment holdOldestOverLimit() throws FullException {
    if (usedBytes <= limits.heapBytes()) {
      return null;
    }
    if (diskBytes >= limits.diskBytes()) {
      throw new FullException("they have filled their part of its temporary directory", null);
    }
    Segment oldest = inHeap.keySet().iterator().next();
    hold(oldest);
    takeFromHeap(oldest);
    return oldest;
  }

  private void spill(Segment segment) throws IOException {
    Storage storage = storageForFile();
    String name = UUID.randomUUID().toString();
    try {
      SegmentFile file =
          SegmentFile.write(storage, name, ((Segment.Pages) segment.content()).list());
      synchronized (this) {
        segment.moveTo(file);
        diskBytes += file.bytes();
      }
    } catch (IOException | RuntimeException e) {
      delete(storage, name);
      throw e;
    }
  }

  private synchronized Storage storageForFile() throws IOException {
    if (directory == null) {
      directory = ScratchDirectory.create(limits.directory(), "tail");
    }
    files++;
    return LocalStorage.ownerOnly(directory.path());
  }

  private synchronized void delete(Storage storage, String name) {
    try {
      files--;
      SegmentFile.delete(storage, name, store);
      if (files == 0) {
        close();
      }
    } catch (IOException e) {
      LOG.warn("Cannot delete {}", storage.uriOf(name), e);
    }
  }

  private void weigh(Segment segment) {
    if (segment.content() instanceof Segment.Pages pages) {
      Long before = inHeap.put(segment, pages.bytes());
      usedBytes += pages.bytes() - (before == null ? 0 : before);
    }
  }

  private void takeFromHeap(Segment segment) {
    Long bytes = inHeap.remove(segment);
    usedBytes -= bytes == null ? 0 : bytes;
  }
}
