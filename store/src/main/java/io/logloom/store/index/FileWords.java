package io.logloom.store.index;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.protobuf.CodedInputStream;
import io.logloom.core.column.LongColumn;
import io.logloom.core.event.Part;
import io.logloom.core.word.NumberMasker;
import io.logloom.core.word.WordHashes;
import io.logloom.store.storage.DamagedFileException;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.Map;

/**
 * A file's word index: a vocabulary for each part in memory, and a hash index that is read by
 * block.
 */
public final class FileWords implements WordIndex {
  /**
   * A smaller hash index is read once and kept, so that a search passes a small file without a
   * read.
   */
  private static final int KEPT_BYTES = 64 << 10;

  /** Reads a range of the hash index's blocks. */
  public interface Blocks {
    byte[] read(int offset, int length) throws IOException;
  }

  private final String path;
  private final HashIndex hashes;
  private final Map<Part, Vocabulary> vocabularies = new EnumMap<>(Part.class);
  private final Blocks blocks;

  /** A bare term asks for the same word in every part. */
  private final Cache<String, BitSet> latest =
      CacheBuilder.newBuilder().concurrencyLevel(1).maximumSize(8).build();

  /** From what {@link WordIndexWriter#finish} gave. */
  public FileWords(String path, byte[] directory, Blocks stored) throws IOException {
    CodedInputStream in = CodedInputStream.newInstance(directory);
    this.path = path;
    this.hashes = HashIndex.read(in);
    for (Part part : PARTS) {
      vocabularies.put(part, Vocabulary.read(in));
    }
    if (blockBytes() <= KEPT_BYTES) {
      byte[] all = stored.read(0, blockBytes());
      this.blocks = (offset, length) -> Arrays.copyOfRange(all, offset, offset + length);
    } else {
      this.blocks = stored;
    }
  }

  @Override
  public BitSet pagesWithWord(Part part, String word) throws IOException {
    if (NumberMasker.hasDigit(word)) {
      return pagesWithHashOf(word);
    }
    BitSet pages = vocabulary(part).pagesWithUnlisted();
    if (!pages.isEmpty()) {
      pages.and(pagesWithHashOf(word));
    }
    pages.or(vocabulary(part).pagesWithWord(word));
    return pages;
  }

  @Override
  public BitSet pagesWithFragment(Part part, String fragment) {
    BitSet pages = vocabulary(part).pagesWithFragment(fragment);
    pages.or(vocabulary(part).pagesWithUnlisted());
    return pages;
  }

  @Override
  public long bytes() {
    return vocabularies.values().stream().mapToLong(Vocabulary::allocatedBytes).sum()
        + (long) Integer.BYTES * hashes.blockEnds().length
        + (blockBytes() <= KEPT_BYTES ? blockBytes() : 0);
  }

  /** Reads all of the hash index, and throws if it is damaged. */
  public void check() throws IOException {
    readHashes();
  }

  Vocabulary vocabulary(Part part) {
    return requireNonNull(vocabularies.get(part));
  }

  HashIndexWriter.Encoded readHashes() throws IOException {
    return new HashIndexWriter.Encoded(hashes, read(0, hashes.blockEnds().length), blockBytes());
  }

  private BitSet pagesWithHashOf(String word) throws IOException {
    BitSet pages = latest.getIfPresent(word);
    if (pages == null) {
      int key = HashIndex.keyOf(WordHashes.of(word));
      int block = key / hashes.keysABlock();
      LongColumn postings = new LongColumn();
      hashes.decode(block, read(block, block + 1), 0, postings);
      pages = new BitSet();
      for (int i = 0; i < postings.size(); i++) {
        if (HashIndex.keyIn(postings.get(i)) == key) {
          pages.set((int) postings.get(i));
        }
      }
      latest.put(word, pages);
    }
    return BitSet.valueOf(pages.toLongArray());
  }

  /** The blocks from {@code first} up to {@code end}, with room for a long after them. */
  private byte[] read(int first, int end) throws IOException {
    int start = hashes.startOf(first);
    int length = hashes.startOf(end) - start;
    byte[] bytes = Arrays.copyOf(blocks.read(start, length), length + Long.BYTES);
    for (int block = first; block < end; block++) {
      if (!hashes.isWhole(block, bytes, hashes.startOf(block) - start)) {
        throw new DamagedFileException(path, new IOException("Its word index fails its checksum"));
      }
    }
    return bytes;
  }

  private int blockBytes() {
    return hashes.startOf(hashes.blockEnds().length);
  }
}
