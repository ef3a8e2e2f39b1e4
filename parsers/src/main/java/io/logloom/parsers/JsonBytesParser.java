package io.logloom.parsers;

import static io.logloom.parsers.Utf8.EACH;
import static io.logloom.parsers.Utf8.HIGH_BITS;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.UTF8StreamJsonParser;
import com.fasterxml.jackson.core.sym.ByteQuadsCanonicalizer;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Jackson's parser of bytes, which also gives a string as the UTF-8 that it is in the input.
 * Jackson alone would decode each string to characters, only for a record to encode it again.
 */
final class JsonBytesParser extends UTF8StreamJsonParser {
  /** Opens parsers that share a table of members' names. Not thread-safe. */
  static final class Factory extends JsonFactory {
    private static final long serialVersionUID = 1;

    /** Senders choose the names, so the table is dropped before it can grow larger than this. */
    private static final int BYTES_PER_TABLE = 256 << 10;

    private transient ByteQuadsCanonicalizer names = ByteQuadsCanonicalizer.createRoot();
    private long bytesParsed;

    Factory(JsonFactory settings) {
      super(settings, null);
    }

    JsonParser open(Utf8 json) {
      ByteQuadsCanonicalizer table =
          names.makeChild(_factoryFeatures & ~Feature.INTERN_FIELD_NAMES.getMask());
      bytesParsed += json.length();
      if (bytesParsed > BYTES_PER_TABLE) {
        names = ByteQuadsCanonicalizer.createRoot();
        bytesParsed = 0;
      }
      IOContext context = _createContext(_createContentReference(json.bytes()), true);
      return new JsonBytesParser(context, _parserFeatures, table, json);
    }
  }

  /** Jackson encodes the characters beyond ASCII that a string has escaped. */
  private static final char LAST_ASCII = 0x7F;

  private final Utf8 string = new Utf8(_inputBuffer, 0, 0);
  private byte[] unescaped = {};

  private JsonBytesParser(
      IOContext context, int features, ByteQuadsCanonicalizer names, Utf8 json) {
    super(context, features, null, null, names, json.bytes(), json.offset(), json.end(), 0, false);
  }

  /** The current token's text, in a slice that may be reused. Call it only once for a token. */
  static Utf8 textOf(JsonParser parser) throws IOException {
    return parser instanceof JsonBytesParser bytes && bytes._currToken == JsonToken.VALUE_STRING
        ? bytes.readString()
        : Utf8.of(parser.getText());
  }

  /** Where the current token ends. For a string that has not been read, where its text begins. */
  int position() {
    return _inputPtr;
  }

  /** A copy of the input from an earlier {@link #position} up to the present one. */
  Utf8 inputSince(int position) {
    return new Utf8(_inputBuffer, position, _inputPtr - position).copy();
  }

  /**
   * Reads an object's next member if it starts with {@code opening}, and returns its string. Or
   * else returns null, and has not moved. The opening must have led to a string at the same place
   * in an earlier object, since it is not parsed again.
   */
  @Nullable Utf8 stringAfter(Utf8 opening) throws IOException {
    if (opening.length() > _inputEnd - _inputPtr || !opening.isAt(_inputBuffer, _inputPtr)) {
      return null;
    }
    _inputPtr += opening.length();
    _parsingContext.expectComma(); // Counts the member.
    _currToken = JsonToken.VALUE_STRING;
    _tokenIncomplete = true;
    return readString();
  }

  /** Jackson stops after a string's opening quote, until it is asked for the text. */
  private Utf8 readString() throws IOException {
    int start = _inputPtr;
    int end = nextQuoteOrBackslash(start);
    if (end == _inputEnd || _inputBuffer[end] != '"') {
      return readEscapedString();
    }
    _inputPtr = end + 1;
    _tokenIncomplete = false;
    return string.set(_inputBuffer, start, end - start);
  }

  private Utf8 readEscapedString() throws IOException {
    int start = _inputPtr;
    int size = 0;
    for (int end; (end = nextQuoteOrBackslash(_inputPtr)) < _inputEnd; ) {
      int length = end - _inputPtr;
      if (size + length >= unescaped.length) {
        unescaped = Arrays.copyOf(unescaped, 2 * (size + length + 1));
      }
      System.arraycopy(_inputBuffer, _inputPtr, unescaped, size, length);
      size += length;
      _inputPtr = end + 1;
      if (_inputBuffer[end] == '"') {
        _tokenIncomplete = false;
        return new Utf8(unescaped, 0, size).copy();
      }
      char escaped = _decodeEscaped();
      if (escaped > LAST_ASCII) {
        break;
      }
      unescaped[size++] = (byte) escaped;
    }
    _inputPtr = start;
    return Utf8.of(getText());
  }

  /** Or else the input's end. */
  private int nextQuoteOrBackslash(int from) {
    byte[] json = _inputBuffer;
    int at = from;
    for (; at <= _inputEnd - Long.BYTES; at += Long.BYTES) {
      long eight = Utf8.getLong(json, at);
      long found = firstZero(eight ^ EACH * '"') | firstZero(eight ^ EACH * '\\');
      if (found != 0) {
        return at + Long.numberOfTrailingZeros(found) / Byte.SIZE;
      }
    }
    while (at < _inputEnd && json[at] != '"' && json[at] != '\\') {
      at++;
    }
    return at;
  }

  /** Sets the high bit of the lowest byte that is 0, and of no byte below. */
  private static long firstZero(long eight) {
    return (eight - EACH) & ~eight & HIGH_BITS;
  }
}
