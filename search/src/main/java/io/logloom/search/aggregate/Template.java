package io.logloom.search.aggregate;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.core.column.ByteSink;
import io.logloom.core.column.TextColumn;
import io.logloom.core.word.NumberMasker;
import io.logloom.core.word.Words;

/**
 * Makes the template of a message for patterns: its first line, with a mask for each token that
 * looks like a value because it has a digit, a slash or an at sign. A message and the template that
 * a file has for it give the same. For one thread.
 */
final class Template {
  static final String MASK = "<*>";

  /** What separates tokens. */
  static final String DELIMITERS = " \t=,;()[]{}\"'|";

  /** The rest of a longer line is masked. */
  private static final int MAX_BYTES = 400;

  private static final byte[] MASK_BYTES = MASK.getBytes(UTF_8);
  private static final int DELIMITER = 1;
  private static final int VARIABLE = 2;
  private static final int LINE_END = 4;
  private static final int ESCAPE = 8;
  private static final byte[] KINDS = new byte[256];

  static {
    DELIMITERS.chars().forEach(character -> KINDS[character] = DELIMITER);
    "0123456789/@".chars().forEach(character -> KINDS[character] = VARIABLE);
    "\r\n".chars().forEach(character -> KINDS[character] = LINE_END);
    KINDS[0x1b] = ESCAPE;
  }

  private final ByteSink out = new ByteSink();
  private final NumberMasker masker = new NumberMasker();

  /** Where the latest mask ended, if only spaces and commas have followed it; otherwise -1. */
  private int maskEnd;

  /** Valid until the next call. */
  ByteSink of(TextColumn messages, int row) {
    byte[] text = messages.array();
    int start = messages.start(row);
    int length = messages.length(row);
    // Where a long line is cut must not depend on its numbers' lengths.
    if (length > MAX_BYTES && !Words.hasEscape(text, start, length)) {
      ByteSink masked = masker.mask(text, start, length);
      write(masked.array(), 0, masked.size());
    } else if (!write(text, start, length)) {
      byte[] plain = Words.withoutColours(messages.get(row)).replace('\u001b', ' ').getBytes(UTF_8);
      write(plain, 0, plain.length);
    }
    return out;
  }

  /** False if it met an escape character. */
  private boolean write(byte[] text, int offset, int length) {
    out.resize(0);
    maskEnd = -1;
    int end = offset + Math.min(length, MAX_BYTES);
    int at = offset;
    while (at < end && KINDS[text[at] & 0xff] == LINE_END) {
      at++;
    }
    while (at < end && KINDS[text[at] & 0xff] != LINE_END) {
      int start = at;
      int kinds = 0;
      for (; at < end && (KINDS[text[at] & 0xff] & (DELIMITER | LINE_END)) == 0; at++) {
        kinds |= KINDS[text[at] & 0xff];
      }
      if ((kinds & ESCAPE) != 0) {
        return false;
      } else if (at == start) {
        literal(text, at++, 1);
      } else if (at == end && length > MAX_BYTES) {
        mask();
      } else if (kinds == VARIABLE) {
        mask();
        literal(text, at - 1, text[at - 1] == ':' || text[at - 1] == '.' ? 1 : 0);
      } else {
        literal(text, start, at - start);
      }
    }
    return true;
  }

  private void literal(byte[] text, int start, int length) {
    out.write(text, start, length);
    if (length > 0 && text[start] != ' ' && text[start] != ',') {
      maskEnd = -1;
    }
  }

  /** A list of values is one mask, however long it is. */
  private void mask() {
    if (maskEnd < 0) {
      out.write(MASK_BYTES);
      maskEnd = out.size();
    }
    out.resize(maskEnd);
  }
}
