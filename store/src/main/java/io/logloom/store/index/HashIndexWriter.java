package io.logloom.store.index;

import io.logloom.core.column.ByteSink;
import io.logloom.core.column.LongColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Collects the postings of one file: those of new pages, and those of pages that are copied from
 * other files. It keeps them encoded, and merges them a range of keys at a time. For one thread.
 */
final class HashIndexWriter {
  private static final int BLOCK_POSTINGS = 2_048;

  /** This many blocks' postings are sorted at a time, which fits the processor's cache. */
  private static final int SLICE_BLOCKS = 16;

  private static final int MAX_PENDING = 1 << 20;
  private static final int RADIX_BITS = 9;

  /** An index, with its blocks. */
  record Encoded(HashIndex index, byte[] blocks, int length) {}

  private final List<Run> runs = new ArrayList<>();
  private final LongColumn pending = new LongColumn();
  private final int[] recent = new int[1 << 14];
  private long[] spare = new long[0];
  private int page;

  /** Pages ascend. */
  void beginPage(int number) {
    encodeIfFull();
    page = number;
    Arrays.fill(recent, -1);
  }

  void add(long hash) {
    int key = HashIndex.keyOf(hash);
    int slot = key & (recent.length - 1);
    // Most words repeat within a page. This drops nearly all repeats, without a branch to
    // mispredict.
    int kept = pending.size() + (recent[slot] == key ? 0 : 1);
    pending.add(HashIndex.posting(key, page));
    pending.truncate(kept);
    recent[slot] = key;
  }

  /** Adds a word to pages that have been copied. */
  void addAll(long hash, BitSet pages) {
    pages.stream().forEach(each -> pending.add(HashIndex.posting(HashIndex.keyOf(hash), each)));
    page = Math.max(page, pages.length() - 1);
    encodeIfFull();
  }

  /** Adds another file's postings. {@code newPages} has each page's number here, or -1. */
  void copy(Encoded other, int[] newPages) {
    runs.add(new Run(other, newPages));
  }

  Encoded finish(int pages) {
    if (runs.isEmpty()) {
      return encodeWhole(pages);
    }
    encodePending();
    HashIndex index = indexFor(pages, runs.stream().mapToInt(Run::postings).sum());
    ByteSink out = new ByteSink();
    int blocks = Math.min(SLICE_BLOCKS, index.blockEnds().length);
    for (int first = 0; first < index.blockEnds().length; first += blocks) {
      for (Run run : runs) {
        run.takeBelow((first + blocks) * index.keysABlock(), pending);
      }
      encode(index, first, first + blocks, out);
    }
    return encoded(index, out);
  }

  private void encodeIfFull() {
    if (pending.size() >= MAX_PENDING) {
      encodePending();
    }
  }

  private void encodePending() {
    copy(encodeWhole(page + 1), IntStream.rangeClosed(0, page).toArray());
  }

  private Encoded encodeWhole(int pages) {
    HashIndex index = indexFor(pages, pending.size());
    ByteSink out = new ByteSink();
    encode(index, 0, index.blockEnds().length, out);
    return encoded(index, out);
  }

  private static HashIndex indexFor(int pages, int postings) {
    int blocks = Integer.highestOneBit(Math.max(1, 2 * (postings / BLOCK_POSTINGS)));
    return new HashIndex(pages, postings, new int[blocks]);
  }

  private static Encoded encoded(HashIndex index, ByteSink blocks) {
    return new Encoded(index, blocks.array(), blocks.size());
  }

  /** Turns the pending postings into the blocks from {@code first} up to {@code end}. */
  private void encode(HashIndex index, int first, int end, ByteSink out) {
    long[] sorted = sortPending(BitWriter.log2((end - first) * index.keysABlock()));
    for (int block = first, from = 0; block < end; block++) {
      long limit = HashIndex.posting((block + 1) * index.keysABlock(), 0);
      int to = from;
      while (to < pending.size() && sorted[to] < limit) {
        to++;
      }
      index.encode(block, sorted, from, to, out);
      from = to;
    }
    pending.truncate(0);
  }

  /** A radix sort by the keys' lowest bits, in which alone they differ. */
  private long[] sortPending(int bits) {
    int size = pending.size();
    spare = spare.length < size ? new long[size + size / 4] : spare;
    long[] from = pending.array();
    long[] to = spare;
    for (int shift = 0; shift < bits; shift += RADIX_BITS) {
      distribute(from, to, size, Integer.SIZE + shift);
      long[] sorted = to;
      to = from;
      from = sorted;
    }
    // The sort is stable, so a key's pages are out of order only where runs take turns.
    for (int i = 1; i < size; i++) {
      if (from[i] < from[i - 1]) {
        i = sortKeyAt(from, size, i);
      }
    }
    return from;
  }

  private static void distribute(long[] from, long[] to, int size, int shift) {
    int[] starts = new int[1 << RADIX_BITS];
    int mask = starts.length - 1;
    for (int i = 0; i < size; i++) {
      starts[(int) (from[i] >>> shift) & mask]++;
    }
    for (int digit = 0, start = 0; digit < starts.length; digit++) {
      start += starts[digit];
      starts[digit] = start - starts[digit];
    }
    for (int i = 0; i < size; i++) {
      to[starts[(int) (from[i] >>> shift) & mask]++] = from[i];
    }
  }

  /** Sorts the postings that have the key of this one, and returns the index of their last. */
  private static int sortKeyAt(long[] postings, int size, int index) {
    int key = HashIndex.keyIn(postings[index]);
    int first = index;
    int last = index;
    while (first > 0 && HashIndex.keyIn(postings[first - 1]) == key) {
      first--;
    }
    while (last + 1 < size && HashIndex.keyIn(postings[last + 1]) == key) {
      last++;
    }
    Arrays.sort(postings, first, last + 1);
    return last;
  }

  /** Goes through an index's postings in order. */
  private static final class Run {
    private final Encoded encoded;
    private final int[] newPages;
    private final LongColumn decoded = new LongColumn();
    private int next;
    private int block;

    Run(Encoded encoded, int[] newPages) {
      this.encoded = encoded;
      this.newPages = newPages;
    }

    /** About how many it gives. */
    int postings() {
      long kept = Arrays.stream(newPages).filter(page -> page >= 0).count();
      return (int) (encoded.index().postings() * kept / newPages.length);
    }

    void takeBelow(int key, LongColumn into) {
      HashIndex index = encoded.index();
      long limit = HashIndex.posting(key, 0);
      while (true) {
        for (; next < decoded.size() && decoded.get(next) < limit; next++) {
          long posting = decoded.get(next);
          int page = newPages[(int) posting];
          if (page >= 0) {
            into.add(HashIndex.posting(HashIndex.keyIn(posting), page));
          }
        }
        if (next < decoded.size() || block == index.blockEnds().length) {
          return;
        }
        decoded.truncate(0);
        next = 0;
        index.decode(block, encoded.blocks(), index.startOf(block), decoded);
        block++;
      }
    }
  }
}
