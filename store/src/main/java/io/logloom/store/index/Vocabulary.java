package io.logloom.store.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.CodedInputStream;
import io.logloom.core.column.Bytes;
import io.logloom.core.column.TextColumn;
import io.logloom.core.column.TextDictionary;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.BitSet;

/**
 * The words of one part of a file's events, folded and with their digits masked, each with its
 * pages. The first is the empty word, whose pages have words that are not listed. Never changed.
 *
 * @param pages for each word, as {@link BitSet#toByteArray} gives them
 */
record Vocabulary(TextColumn words, TextColumn pages) {
  static Vocabulary read(CodedInputStream in) throws IOException {
    return new Vocabulary(Varints.readTexts(in), Varints.readTexts(in));
  }

  BitSet pagesAt(int index) {
    return BitSet.valueOf(ByteBuffer.wrap(pages.array(), pages.start(index), pages.length(index)));
  }

  BitSet pagesWithUnlisted() {
    return pagesAt(TextDictionary.NONE);
  }

  BitSet pagesWithWord(String word) {
    int index = words.indexOf(word);
    return index < 0 ? new BitSet() : pagesAt(index);
  }

  BitSet pagesWithFragment(String fragment) {
    byte[] wanted = fragment.getBytes(UTF_8);
    byte[] text = words.array();
    BitSet found = new BitSet();
    for (int index = 0; index < words.size(); index++) {
      int last = words.start(index) + words.length(index) - wanted.length;
      for (int at = words.start(index); at <= last; at++) {
        if (text[at] == wanted[0] && Bytes.equal(text, at, wanted, 0, wanted.length)) {
          found.or(pagesAt(index));
          break;
        }
      }
    }
    return found;
  }

  long allocatedBytes() {
    return words.allocatedBytes() + pages.allocatedBytes();
  }
}
