package io.logloom.core.redact;

import static io.logloom.core.column.Bytes.EACH;
import static io.logloom.core.column.Bytes.HIGH_BITS;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import io.logloom.core.column.Bytes;
import io.logloom.core.column.TextColumn;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import java.util.function.IntConsumer;

/**
 * Tells which texts may hold a credential, at a small fraction of the cost of saving them.
 *
 * <p>Wherever five given bytes stand, four of them begin at an even offset. So it is enough to look
 * up every second run of four bytes in a table that has both runs of each keyword.
 */
final class Keywords {
  /** Five bytes that {@link Credentials} cannot match without. {@code *} is any. */
  private static final String FRAGMENTS =
      "*pass *pwd* secre token apike pi_ke pi-ke pi.ke te_ke te.ke te-ke tekey nt.ke ntkey crede"
          + " thori cooki p.aut elega gnatu &sig= ?sig= beare --beg loom_"
          + " eyjhb eyj0e eyjra eyjqa eyj4n eyjjd";

  /** Folds ASCII letters. It also equates some punctuation, which only costs a second look. */
  private static final long LOWER_CASE = 0x20 * EACH;

  private static final int TABLE_BITS = 13;
  private static final int[] TABLE = new int[1 << TABLE_BITS];
  private static final int MULTIPLIER = fillTable();

  private Keywords() {}

  static void select(TextColumn texts, int from, int to, IntConsumer indexes) {
    byte[] bytes = texts.array();
    // Begun early, so that the wildcard before a text's first word has a byte to match.
    int at = Math.max(0, texts.start(from) - 1);
    int end = texts.start(to);
    int lastWide = Math.min(end - 1, bytes.length - Long.BYTES - Short.BYTES);
    int index = from;
    if (at == 0 && from < to) {
      indexes.accept(index++);
    }
    for (; (at = nextHit(bytes, at, lastWide)) < end; at += Long.BYTES) {
      while (index < to && texts.start(index + 1) <= at) {
        index++;
      }
      while (index < to && texts.start(index) < at + Long.BYTES + Short.BYTES) {
        indexes.accept(index++);
      }
    }
  }

  /**
   * The start of the next eight bytes in which a run begins, or that are too near the end to tell.
   */
  private static int nextHit(byte[] bytes, int from, int last) {
    int at = from;
    for (; at <= last; at += Long.BYTES) {
      long eight = Bytes.getLong(bytes, at);
      long folded = fold(eight);
      // User-info in a URL has no keyword, but ends with an at sign.
      long others = eight ^ ('@' * EACH);
      if (((others - EACH) & ~others & HIGH_BITS) != 0
          || has((int) folded)
          || has((int) (folded >>> 16))
          || has((int) (folded >>> 32))
          || has((int) fold(Bytes.getInt(bytes, at + 6)))) {
        break;
      }
    }
    return at;
  }

  /** Without their high bits, bytes beyond ASCII are among those that a wildcard stands for. */
  private static long fold(long bytes) {
    return (bytes | LOWER_CASE) & ~HIGH_BITS;
  }

  private static boolean has(int run) {
    return TABLE[slotOf(run, MULTIPLIER)] == run;
  }

  private static int slotOf(int run, int multiplier) {
    return (run * multiplier) >>> (Integer.SIZE - TABLE_BITS);
  }

  /** Returns a multiplier that gives each run a slot of its own. */
  private static int fillTable() {
    Set<Integer> runs = new HashSet<>();
    for (String fragment : Splitter.on(' ').split(FRAGMENTS)) {
      for (char any = 0; any < 0x80; any++) {
        byte[] five = fragment.replace('*', any).getBytes(UTF_8);
        runs.add((int) fold(Bytes.getInt(five, 0)));
        runs.add((int) fold(Bytes.getInt(five, 1)));
      }
    }
    int multiplier =
        new Random(1)
            .ints()
            .filter(
                each ->
                    runs.stream().map(run -> slotOf(run, each)).distinct().count() == runs.size())
            .findFirst()
            .orElseThrow();
    runs.forEach(run -> TABLE[slotOf(run, multiplier)] = run);
    return multiplier;
  }
}
