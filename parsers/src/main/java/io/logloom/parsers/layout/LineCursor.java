package io.logloom.parsers.layout;

/** A position in a line of bytes. A method that does not find its token does not move it. */
final class LineCursor {
  static final int NONE = -1;

  private static final int MAX_WORD_LETTERS = 8;

  private byte[] line = {};
  private int end;
  int at;

  void reset(byte[] bytes, int from, int to) {
    line = bytes;
    at = from;
    end = to;
  }

  /** The byte at a position, or a space beyond the end. */
  int byteAt(int position) {
    return position < end ? line[position] : ' ';
  }

  int peek() {
    return byteAt(at);
  }

  boolean skip(char expected) {
    boolean found = at < end && line[at] == expected;
    at += found ? 1 : 0;
    return found;
  }

  void skipBlanks() {
    while (at < end && (line[at] == ' ' || line[at] == '\t')) {
      at++;
    }
  }

  /** The position of the next blank, or the end. */
  int tokenEnd() {
    int position = at;
    while (position < end && line[position] != ' ' && line[position] != '\t') {
      position++;
    }
    return position;
  }

  /** The position of the bracket that closes the one here, or {@link #NONE}. */
  int closingBracket() {
    if (peek() != '[') {
      return NONE;
    }
    int depth = 0;
    for (int position = at; position < end; position++) {
      if (line[position] == '[') {
        depth++;
      } else if (line[position] == ']' && --depth == 0) {
        return position;
      }
    }
    return NONE;
  }

  boolean isDigitAt(int position) {
    int b = byteAt(position);
    return b >= '0' && b <= '9';
  }

  /** Reads a number of at least one and at most so many digits, or returns {@link #NONE}. */
  int number(int maxDigits) {
    int start = at;
    int limit = Math.min(end, start + maxDigits);
    int position = start;
    int value = 0;
    for (int digit; position < limit && (digit = line[position] - '0') >= 0 && digit <= 9; ) {
      value = 10 * value + digit;
      position++;
    }
    at = position;
    return position > start ? value : NONE;
  }

  /** Reads a short run of letters, and returns what {@link #key} gives for it. */
  long word() {
    long key = 0;
    for (int letters = 0; letters < MAX_WORD_LETTERS; letters++, at++) {
      int lower = peek() | 0x20;
      if (lower < 'a' || lower > 'z') {
        break;
      }
      key = (key << Byte.SIZE) | lower;
    }
    return key;
  }

  /** A word's letters in lower case as one number, to compare words without making strings. */
  static long key(String word) {
    return word.chars().asLongStream().reduce(0, (key, c) -> (key << Byte.SIZE) | c | 0x20);
  }
}
