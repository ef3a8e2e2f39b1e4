package io.logloom.core.redact;

import static io.logloom.core.column.Bytes.EACH;
import static io.logloom.core.column.Bytes.HIGH_BITS;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Comparator.comparingInt;

import com.google.common.base.Ascii;
import io.logloom.core.column.Bytes;
import io.logloom.core.column.TextColumn;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * A fast prefilter that finds which rules have a keyword in which texts.
 *
 * <p>A <em>run</em> is four bytes. Any five bytes of a text contain a run that starts at an even
 * offset. So the table holds both runs of five bytes of each keyword, and the scan looks up only
 * the runs at even offsets. The five bytes are the keyword's rarest; any that lie outside it are
 * wildcards.
 */
final class Keywords {
  /** Folds ASCII letters. It also equates some punctuation, which only costs an extra check. */
  private static final long LOWER_CASE = 0x20 * EACH;

  private static final int FILTER_BITS = 14;
  private static final long MULTIPLIER = 0x9e3779b97f4a7c15L;
  private static final int FIVE = Integer.BYTES + 1;
  private static final char ANY = '\0';

  /** Characters in rough order of their frequency in logs. Any other character is rarer. */
  private static final String COMMONEST = ANY + " etoanirsc.dlpm_uhkgbf-vywxjqz";

  /** A rule's keyword, which begins {@code shift} bytes after the start of a run. */
  private record Entry(int rule, String keyword, int shift) {}

  private final Map<Integer, Set<Entry>> entries = new HashMap<>();

  /** A Bloom filter of the runs, in which a run's bits all lie in one slot. */
  private final int[] filter = new int[1 << FILTER_BITS];

  /** User-info in a URL has no keyword, but ends with an at sign. */
  private final BitSet rulesOfAtSign = new BitSet();

  Keywords(List<CredentialRule> rules) {
    for (int rule = 0; rule < rules.size(); rule++) {
      for (String keyword : rules.get(rule).keywords()) {
        if (keyword.equals("@")) {
          rulesOfAtSign.set(rule);
        } else {
          add(rule, keyword);
        }
      }
    }
  }

  /** The indexes of the rules that have a keyword in this text. */
  BitSet rulesFor(String text) {
    byte[] bytes = text.getBytes(ISO_8859_1);
    BitSet rules = new BitSet();
    scan(bytes, 0, bytes.length, rules, position -> {});
    return rules;
  }

  /** Sets the indexes, less {@code from}, of at least those texts that have a keyword. */
  void select(TextColumn texts, int from, int to, BitSet selected) {
    int[] index = {from};
    scan(
        texts.array(),
        texts.start(from),
        texts.start(to),
        new BitSet(),
        position -> {
          while (texts.start(index[0] + 1) <= position) {
            index[0]++;
          }
          selected.set(index[0] - from);
        });
  }

  /** Reports a position within each keyword that it finds, in order. */
  private void scan(byte[] bytes, int from, int to, BitSet rules, IntConsumer positions) {
    int lastWide = Math.min(to - 1, bytes.length - Long.BYTES - Short.BYTES);
    // The run of a short keyword may begin before the text.
    for (int at = from - 2; at < to; at = nextHit(bytes, at + Long.BYTES, lastWide)) {
      for (int i = at; i < Math.min(at + Long.BYTES, to); i++) {
        if (i >= from && bytes[i] == '@') {
          rules.or(rulesOfAtSign);
          positions.accept(i);
        }
        if ((i - at) % 2 == 0 && i + 1 >= from && i + 1 < to && addRulesAt(bytes, i, rules)) {
          positions.accept(i + 1);
        }
      }
    }
  }

  /** The next eight bytes that may hold a keyword's run, or are too near the end to test. */
  private int nextHit(byte[] bytes, int from, int last) {
    int at = from;
    for (; at <= last; at += Long.BYTES) {
      long eight = Bytes.getLong(bytes, at);
      long folded = fold(eight);
      long others = eight ^ ('@' * EACH);
      if (((others - EACH) & ~others & HIGH_BITS) != 0
          || mayHave((int) folded)
          || mayHave((int) (folded >>> 16))
          || mayHave((int) (folded >>> 32))
          || mayHave((int) fold(Bytes.getInt(bytes, at + 6)))) {
        break;
      }
    }
    return at;
  }

  private boolean addRulesAt(byte[] bytes, int at, BitSet rules) {
    int run = runAt(bytes, at);
    if (!mayHave(run)) {
      return false;
    }
    boolean any = false;
    for (Entry entry : entries.getOrDefault(run, Set.of())) {
      int same = 0;
      while (same < entry.keyword().length()
          && foldedAt(bytes, at + entry.shift() + same)
              == (byte) fold(entry.keyword().charAt(same))) {
        same++;
      }
      if (same == entry.keyword().length()) {
        rules.set(entry.rule());
        any = true;
      }
    }
    return any;
  }

  private static int runAt(byte[] bytes, int at) {
    if (at >= 0 && at <= bytes.length - Integer.BYTES) {
      return (int) fold(Bytes.getInt(bytes, at));
    }
    int run = 0;
    for (int i = Integer.BYTES - 1; i >= 0; i--) {
      run = run << Byte.SIZE | foldedAt(bytes, at + i);
    }
    return run;
  }

  private void add(int rule, String keyword) {
    String padded = ANY + keyword + ANY;
    int first =
        IntStream.rangeClosed(0, padded.length() - FIVE)
            .boxed()
            .max(comparingInt(at -> Math.min(rarity(padded, at), rarity(padded, at + 1))))
            .orElseThrow();
    for (int at = first; at <= first + 1; at++) {
      String four = padded.substring(at, at + Integer.BYTES);
      Entry entry = new Entry(rule, keyword, 1 - at);
      for (char any = 0; any <= (four.indexOf(ANY) < 0 ? 0 : Ascii.MAX); any++) {
        int run = (int) fold(Bytes.getInt(four.replace(ANY, any).getBytes(ISO_8859_1), 0));
        long hash = run * MULTIPLIER;
        filter[slotOf(hash)] |= bitsOf(hash);
        entries.computeIfAbsent(run, key -> new HashSet<>()).add(entry);
      }
    }
  }

  /** The rarity of the run that begins here. */
  private static int rarity(String text, int at) {
    return text.substring(at, at + Integer.BYTES)
        .chars()
        .map(each -> COMMONEST.indexOf(each) < 0 ? COMMONEST.length() : COMMONEST.indexOf(each))
        .map(rank -> rank == 0 ? -COMMONEST.length() / 2 : rank)
        .sum();
  }

  private boolean mayHave(int run) {
    long hash = run * MULTIPLIER;
    return (bitsOf(hash) & ~filter[slotOf(hash)]) == 0;
  }

  private static int slotOf(long hash) {
    return (int) (hash >>> (Long.SIZE - FILTER_BITS));
  }

  private static int bitsOf(long hash) {
    return (int) (hash >>> (Integer.SIZE - FILTER_BITS));
  }

  private static byte foldedAt(byte[] bytes, int index) {
    return (byte) fold(index >= 0 && index < bytes.length ? bytes[index] : 0);
  }

  /** Clears the high bits too, so that a wildcard needs table entries only for ASCII. */
  private static long fold(long bytes) {
    return (bytes | LOWER_CASE) & ~HIGH_BITS;
  }
}
