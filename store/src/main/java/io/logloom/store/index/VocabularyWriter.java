package io.logloom.store.index;

import com.google.protobuf.CodedOutputStream;
import io.logloom.core.column.TextColumn;
import io.logloom.core.column.TextDictionary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Collects a {@link Vocabulary}. For one thread. */
final class VocabularyWriter {
  /** The logs of a whole Hadoop cluster have a few thousand. More are prose, names or noise. */
  private static final int MAX_WORDS = 16_384;

  private static final int MAX_WORD_BYTES = 100;

  private final TextDictionary words = new TextDictionary();
  private final List<BitSet> pages = new ArrayList<>(List.of(new BitSet()));

  /**
   * False if the word is not listed for the page, which is then noted as having unlisted words. A
   * full vocabulary is not even searched: that would cost more than hashing the word.
   */
  boolean add(byte[] word, int offset, int length, int page) {
    int id = pages.size() >= MAX_WORDS ? TextDictionary.NONE : idOf(word, offset, length);
    pages.get(id).set(page);
    return id != TextDictionary.NONE;
  }

  /** The same for several pages, but a word that is listed stays so. */
  boolean addAll(byte[] word, int offset, int length, BitSet some) {
    int id = idOf(word, offset, length);
    pages.get(id).or(some);
    return id != TextDictionary.NONE;
  }

  void write(CodedOutputStream out) throws IOException {
    TextColumn bitmaps = new TextColumn();
    for (BitSet some : pages) {
      byte[] bytes = some.toByteArray();
      bitmaps.add(bytes, 0, bytes.length);
    }
    Varints.writeTexts(words.texts(), out);
    Varints.writeTexts(bitmaps, out);
  }

  private int idOf(byte[] word, int offset, int length) {
    if (length > MAX_WORD_BYTES) {
      return TextDictionary.NONE;
    } else if (pages.size() >= MAX_WORDS) {
      return Math.max(TextDictionary.NONE, words.find(word, offset, length));
    }
    int id = words.idOf(word, offset, length);
    if (id == pages.size()) {
      pages.add(new BitSet());
    }
    return id;
  }
}
