package io.logloom.core.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.zip.CRC32C;

/** Assigns a number to each distinct text, without making strings. */
public final class TextDictionary {
  /** The id of the empty text, which stands for no value. */
  public static final int NONE = 0;

  private final TextColumn texts = new TextColumn();
  // The processor computes this hash; a loop over the bytes takes several times as long.
  private final CRC32C hash = new CRC32C();
  private final Map<Test, IntPredicate> cachedTests = new HashMap<>();
  private int[] slots = new int[64];

  /** A question whose answer depends on nothing but the text. */
  public interface Test {
    boolean passes(TextColumn texts, int id);
  }

  public TextDictionary() {
    texts.add(new byte[0], 0, 0);
  }

  public int idOf(byte[] utf8, int offset, int length) {
    if (length == 0) {
      return NONE;
    }
    int slot = slotOf(hash, utf8, offset, length);
    if (slots[slot] != NONE) {
      return slots[slot];
    }
    int id = texts.size();
    texts.add(utf8, offset, length);
    slots[slot] = id;
    if (id * 2 > slots.length) {
      grow();
    }
    return id;
  }

  /** The id of a text that it has been given, or else -1. */
  public int find(byte[] utf8, int offset, int length) {
    return find(hash, utf8, offset, length);
  }

  /** The same, but it changes nothing, so many threads may ask a dictionary that is complete. */
  public int find(String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    return find(new CRC32C(), utf8, 0, utf8.length);
  }

  public int idOf(String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    return idOf(utf8, 0, utf8.length);
  }

  /** The id here of what has {@code otherId} in another dictionary. */
  public int idOf(TextDictionary other, int otherId) {
    return idOf(other.texts.array(), other.texts.start(otherId), other.texts.length(otherId));
  }

  /** The texts, by id. Not to be changed. */
  public TextColumn texts() {
    return texts;
  }

  /** A test of ids. Equal tests are asked about each text once, until the dictionary is cleared. */
  public IntPredicate once(Test test) {
    return cachedTests.computeIfAbsent(
        test, first -> PredicateCache.of(id -> first.passes(texts, id)));
  }

  public void clear() {
    cachedTests.clear();
    texts.truncate(1);
    Arrays.fill(slots, NONE);
  }

  public long allocatedBytes() {
    return texts.allocatedBytes() + (long) Integer.BYTES * slots.length;
  }

  private int find(CRC32C crc, byte[] utf8, int offset, int length) {
    int id = slots[slotOf(crc, utf8, offset, length)];
    return id == NONE && length > 0 ? -1 : id;
  }

  /** The slot that holds this text, or the free one where it belongs. */
  private int slotOf(CRC32C crc, byte[] utf8, int offset, int length) {
    crc.reset();
    crc.update(utf8, offset, length);
    for (int probe = (int) crc.getValue(); ; probe++) {
      int slot = probe & (slots.length - 1);
      int id = slots[slot];
      if (id == NONE
          || (texts.length(id) == length
              && Bytes.equal(texts.array(), texts.start(id), utf8, offset, length))) {
        return slot;
      }
    }
  }

  private void grow() {
    slots = new int[slots.length * 2];
    for (int id = 1; id < texts.size(); id++) {
      slots[slotOf(hash, texts.array(), texts.start(id), texts.length(id))] = id;
    }
  }
}
